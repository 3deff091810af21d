#include "widgets/panels/source/diff_dialog.h"

#include "core/document/pending_text.h"
#include "core/text/diff.h"
#include "widgets/common/controls.h"
#include "widgets/common/preferences.h"
#include "widgets/panels/source/code_view.h"
#include "widgets/session/workspace.h"

#include <QCheckBox>

namespace rigsight {
namespace {

class DiffDialog : public QDialog {
public:
    DiffDialog(QWidget* parent, const QString& title, const QString& text, const QString& diff)
        : QDialog(parent) {
        constexpr int longest = 400'000;
        setWindowTitle(title);
        setWindowModality(Qt::WindowModal); // does not block the manual's window
        resize(820, 480);
        auto* view = withName("diff", new CodeView(false));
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
        QPushButton* button =
            newButton(text.toLower(), text, [this, accepts] { done(accepts ? Accepted : Rejected); });
        buttons_->addWidget(button);
        button->setDefault(isDefault);
        if (isDefault)
            button->setFocus();
    }

    void addOption(QWidget* option) { buttons_->insertWidget(0, option); }

private:
    QHBoxLayout* buttons_ = new QHBoxLayout;
};

} // namespace

bool reviewsBeforeSaving() {
    return preference("reviewBeforeSaving", true).toBool();
}

void setReviewsBeforeSaving(bool reviews) {
    setPreference("reviewBeforeSaving", reviews);
}

bool approvesChanges(QWidget* parent, const Workspace& workspace) {
    QString text = "These changes will be written to " + workspace.modifiedFileNames() + ".";
    if (const auto& fault = workspace.typing().fault())
        text += QString(" Line %1 has a fault: %2.").arg(fault->where.line).arg(qt(fault->message));
    DiffDialog dialog(parent, "Save", text, qt(unsavedChanges(workspace.texts())));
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
