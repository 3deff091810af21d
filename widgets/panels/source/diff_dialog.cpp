#include "widgets/panels/source/diff_dialog.h"

#include "core/base/text.h"
#include "core/document/pending_text.h"
#include "core/text/diff.h"
#include "widgets/common/preferences.h"
#include "widgets/common/text.h"
#include "widgets/panels/source/code_view.h"
#include "widgets/session/workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QPushButton>
#include <QVBoxLayout>

namespace rigsight {
namespace {

class DiffDialog : public QDialog {
public:
    DiffDialog(QWidget* parent, const QString& title, const QString& text, const QString& diff)
        : QDialog(parent), buttons_(new QHBoxLayout) {
        constexpr int longest = 400'000;
        setWindowTitle(title);
        setWindowModality(Qt::WindowModal); // does not block the manual's window
        resize(820, 480);
        auto* view = new CodeView(false);
        view->setObjectName("diff");
        view->setReadOnly(true);
        view->setCode(codeOf(diff.left(longest).toStdString()) + (diff.size() > longest ? "\n…" : ""),
                      Highlighter::Language::Diff);
        auto* column = new QVBoxLayout(this);
        column->setSpacing(10);
        column->addWidget(wrappedLabel(text));
        column->addWidget(view, 1);
        column->addLayout(buttons_);
        buttons_->addStretch();
    }

    void addButton(const QString& text, bool accepts, bool isDefault) {
        auto* button = new QPushButton(text);
        button->setObjectName(text.toLower());
        connect(button, &QPushButton::clicked, this, accepts ? &QDialog::accept : &QDialog::reject);
        buttons_->addWidget(button);
        button->setDefault(isDefault);
        if (isDefault)
            button->setFocus();
    }

    void addOption(QWidget* option) { buttons_->insertWidget(0, option); }

private:
    QHBoxLayout* buttons_;
};

} // namespace

bool reviewsBeforeSaving() {
    return preference("reviewBeforeSaving", true).toBool();
}

void setReviewsBeforeSaving(bool reviews) {
    setPreference("reviewBeforeSaving", reviews);
}

bool approvesChanges(QWidget* parent, const Workspace& workspace) {
    const SourceSet texts = workspace.texts();
    std::vector<std::string> names;
    for (const FileId id : texts.modifiedFiles())
        names.push_back(texts.file(id).path().filename());
    QString text = "Saving changes " + qt(listed(names)) + ".";
    if (const auto& fault = workspace.typing().fault())
        text += QString(" Line %1 has a fault: %2.").arg(fault->where.line).arg(qt(fault->message));
    DiffDialog dialog(parent, "Save", text, qt(unsavedChanges(texts)));
    auto* always = new QCheckBox("Show this before each save");
    always->setChecked(reviewsBeforeSaving());
    QObject::connect(always, &QCheckBox::toggled, &setReviewsBeforeSaving);
    dialog.addOption(always);
    dialog.addButton("Cancel", false, false);
    dialog.addButton("Save", true, true);
    return dialog.exec() == QDialog::Accepted;
}

bool prefersDisk(QWidget* parent, const QString& name, const QString& diff) {
    DiffDialog dialog(
        parent, "Changed on disk",
        "Another program has changed " + name +
            " as shown below, and you have unsaved edits in it. Reloading replaces your edits with "
            "the file on disk, and can be undone. If you keep your edits, the next save "
            "overwrites the other program's changes.",
        diff);
    dialog.addButton("Reload", true, false);
    dialog.addButton("Keep mine", false, true);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace rigsight
