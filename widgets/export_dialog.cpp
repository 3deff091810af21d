#include "widgets/export_dialog.h"

#include "core/formats/snippet.h"
#include "widgets/prompts.h"
#include "widgets/session/workspace.h"
#include "widgets/text.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

namespace rigsight {
namespace {

const Target& targetIn(const QComboBox& box) {
    return *findTarget(box.currentData().toString().toStdString());
}

SnippetFormat formatIn(const QComboBox& box) {
    return box.currentIndex() == 0 ? SnippetFormat::Sdf : SnippetFormat::Urdf;
}

} // namespace

ExportDialog::ExportDialog(const Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      target_(new QComboBox),
      format_(new QComboBox),
      pages_(new QTabWidget),
      snippet_(addPage("Snippet")),
      bridge_(addPage("bridge.yaml")),
      systems_(addPage("World systems")),
      status_(wrappedLabel("", "muted")),
      copy_(new QPushButton("Copy")),
      save_(new QPushButton("Save files…")) {
    setWindowTitle("Export " + qt(workspace.selectedSensor()->name));
    resize(780, 640);
    target_->setObjectName("target");
    format_->setObjectName("format");
    copy_->setObjectName("copy");
    for (const std::string& name : exportTargetNames())
        target_->addItem(qt(findTarget(name)->title), qt(name));
    target_->setCurrentIndex(target_->findData(qt(workspace.world().target)));
    format_->addItems({"SDF", "URDF"});
    format_->setCurrentIndex(workspace.world().fromUrdf ? 1 : 0);
    copy_->setDefault(true);
    auto* close = new QPushButton("Close");

    auto* choices = new QHBoxLayout;
    choices->addWidget(plainLabel("For"));
    choices->addWidget(target_);
    choices->addWidget(plainLabel("as"));
    choices->addWidget(format_);
    choices->addStretch();
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(status_, 1);
    for (QPushButton* button : {close, save_, copy_})
        buttons->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(choices);
    layout->addWidget(pages_);
    layout->addLayout(buttons);

    for (const QComboBox* box : {target_, format_})
        connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(copy_, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(
            static_cast<QPlainTextEdit*>(pages_->currentWidget())->toPlainText());
        status_->setText("Copied.");
    });
    connect(save_, &QPushButton::clicked, this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, "Save the files in");
            !folder.isEmpty())
            saveInto(folder);
    });
    refresh();
}

QPlainTextEdit* ExportDialog::addPage(const QString& title) {
    auto* page = new QPlainTextEdit;
    page->setObjectName(title);
    page->setReadOnly(true);
    page->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    pages_->addTab(page, title);
    return page;
}

void ExportDialog::refresh() {
    Snippet snippet;
    try {
        snippet = makeSnippet(workspace_.world(), *workspace_.selectedSensor(), targetIn(*target_),
                              formatIn(*format_));
        status_->setText("Paste the snippet into your <" + qt(snippet.home) + ">.");
    } catch (const Failure& failure) {
        status_->setText(qt(failure.diagnostic().message) + ".");
    }
    snippet_->setPlainText(qt(snippet.fragment));
    bridge_->setPlainText(qt(snippet.bridge));
    systems_->setPlainText(qt(worldSystemsDocument(targetIn(*target_), {workspace_.selectedSensor()})));
    for (QPlainTextEdit* page : {bridge_, systems_})
        pages_->setTabVisible(pages_->indexOf(page), !snippet.bridge.empty());
    for (QPushButton* button : {copy_, save_})
        button->setEnabled(!snippet.fragment.empty());
}

void ExportDialog::saveInto(const QString& folder) {
    Diagnostics notes; // the snippet shows them as comments
    const auto files = exportFiles(workspace_.world(), {workspace_.selectedSensor()}, targetIn(*target_),
                                   formatIn(*format_), notes);
    const bool written = writeOrAsk(this, "file-exists", [&](bool overwrite) -> std::optional<Diagnostic> {
        try {
            writeExport(files, folder.toStdString(), overwrite);
            return std::nullopt;
        } catch (const Failure& failure) {
            return failure.diagnostic();
        }
    });
    if (written)
        status_->setText("Saved in " + folder + ".");
}

} // namespace rigsight
