#include "widgets/panels/analysis/marker_dialog.h"

#include "core/base/files/new_files.h"
#include "core/base/numbers.h"
#include "core/document/document.h"
#include "core/edits/scene/marker_edits.h"
#include "core/export/export_files.h"
#include "core/model/entity.h"
#include "core/perception/markers/dictionaries.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/library/additions.h"

#include <QFileDialog>
#include <QStyle>

namespace rigsight {

MarkerDialog::MarkerDialog(Workspace& workspace, const std::string& kind, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      id_(newSpinBox("marker id", 0, 9999, workspace.isReady() ? unusedMarkerId(workspace.world()) : 0)) {
    setWindowTitle("Marker or board");
    const PatternSpec usual;
    for (const std::string& each : patternKinds())
        kind_->addItem(titleOfPattern(each), qt(each));
    kind_->setCurrentIndex(kind_->findData(qt(kind)));
    for (const Dictionary& dictionary : markerDictionaries())
        dictionary_->addItem(qt(dictionary.name));
    dictionary_->model()->sort(0);
    dictionary_->setCurrentText(qt(usual.dictionary));
    size_->setRange(1, 100'000);
    size_->setDecimals(1);
    size_->setSuffix(" mm");
    size_->setValue(usual.size * 1000);
    size_->setToolTip("The side of the black square, or of a board's square");
    form_->addRow("Kind", kind_);
    form_->addRow("Dictionary", dictionary_);
    form_->addRow("Id", id_);
    form_->addRow("Size", size_);
    for (int axis = 0; axis < 2; ++axis) {
        squares_[axis] = newSpinBox("", 2, 100, usual.squares[axis]);
        form_->addRow(axis == 0 ? "Squares across" : "Squares down", squares_[axis]);
    }
    form_->addRow(status_);
    image_->setMinimumSize(320, 280);

    QHBoxLayout* row = rowIn(buttons_, {});
    const auto addButton = [&](const QString& name, const QString& text, const std::function<void()>& act) {
        QPushButton* button = newButton(name, text, act);
        button->setAutoDefault(false);
        row->addWidget(button);
        return button;
    };
    addButton("print marker", "Save to print…", [this] { print(); });
    addButton("save marker", "Save as a model…", [this] { saveModel(); });
    row->addStretch();
    if (const auto link = enclosingEntitiesOf(workspace.world(), workspace.selection()).link)
        addButton("marker to link", "Add to " + qt(ownNameOf(workspace.world(), *link)).replace("&", "&&"),
                  [this] { add(true); });
    if (workspace.isReady())
        addButton("marker to world", "Add to the world", [this] { add(false); })->setDefault(true);
    auto* grid = new QGridLayout(this);
    grid->addLayout(form_, 0, 0);
    grid->addWidget(image_, 0, 1);
    grid->addWidget(buttons_, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(0, fontMetrics().averageCharWidth() * 38);

    for (const QComboBox* choice : {kind_, dictionary_})
        connect(choice, &QComboBox::currentIndexChanged, this, &MarkerDialog::showPattern);
    for (const QSpinBox* box : {id_, squares_[0], squares_[1]})
        connect(box, &QSpinBox::valueChanged, this, &MarkerDialog::showPattern);
    connect(size_, &QDoubleSpinBox::valueChanged, this, &MarkerDialog::showPattern);
    showPattern();
}

PatternSpec MarkerDialog::spec() const {
    return {kind_->currentData().toString().toStdString(),
            dictionary_->currentText().toStdString(),
            id_->value(),
            size_->value() / 1000,
            {squares_[0]->value(), squares_[1]->value()}};
}

void MarkerDialog::showPattern() {
    const PatternSpec wanted = spec();
    for (QSpinBox* box : squares_)
        form_->setRowVisible(box, wanted.kind == "chessboard" || wanted.kind == "charuco");
    form_->setRowVisible(dictionary_, wanted.kind != "chessboard");
    form_->setRowVisible(id_, wanted.kind != "chessboard");
    bool good = true;
    try {
        const Pattern pattern = patternOf(wanted);
        const Image<uint8_t> grey = pattern.enlarged();
        Image<Rgb8> colour(grey.width(), grey.height());
        std::ranges::transform(grey.pixels(), colour.data(),
                               [](uint8_t level) { return Rgb8{level, level, level}; });
        image_->setSheet(&colour);
        status_->setText(qt(wanted.name() + ": " + formatNumber(pattern.size().x() * 1000, 4) + " × " +
                            formatNumber(pattern.size().y() * 1000, 4) + " mm on paper, with its margin"));
    } catch (const Failure& failure) {
        good = false;
        image_->setStale();
        status_->setText(sentenceFrom(failure.diagnostic().message));
    }
    status_->setProperty("role", good ? "muted" : "error");
    status_->style()->polish(status_);
    buttons_->setEnabled(good);
}

void MarkerDialog::add(bool toLink) {
    accept();
    addPattern(parentWidget(), workspace_, spec(), toLink);
}

void MarkerDialog::print() {
    const PatternSpec wanted = spec();
    const fs::path file = chooseFileToWrite(this, "Save to print at true scale", qt(wanted.name()) + ".pdf",
                                            "PDF or SVG (*.pdf *.svg)")
                              .toStdString();
    if (!file.empty() &&
        runOrShowError(this, "Saving", [&] { writeFile(file, printablePattern(wanted, file)); }))
        status_->setText("Wrote " + qt(file.filename().string()) + ". Print it at 100%.");
}

void MarkerDialog::saveModel() {
    const PatternSpec wanted = spec();
    const fs::path folder =
        QFileDialog::getExistingDirectory(this, "Make the model's folder in").toStdString();
    const auto write = [&](bool overwrite) {
        writeNewFiles(patternModelFiles(wanted), folder / wanted.name(), overwrite);
    };
    if (!folder.empty() && createOrAsk(this, "Saving", write))
        status_->setText("Wrote the folder " + qt(wanted.name()) + ".");
}

} // namespace rigsight
