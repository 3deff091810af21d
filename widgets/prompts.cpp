#include "widgets/prompts.h"

#include "core/document/sensor_edits.h"
#include "widgets/text.h"
#include "widgets/workspace.h"

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>

namespace rigsight {
namespace {

int ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, QMessageBox::StandardButtons buttons,
        QMessageBox::StandardButton safest) {
    QMessageBox box(icon, "Rigsight", text, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(safest);
    return box.exec();
}

QString sentenceOf(const Diagnostic& problem) {
    const std::string line = problem.where.line > 0 ? ", line " + std::to_string(problem.where.line) : "";
    return qt(problem.where.file + line + ": " + problem.message + ".");
}

} // namespace

bool writeOrAsk(QWidget* parent, std::string_view clashCode,
                const std::function<std::optional<Diagnostic>(bool)>& write) {
    auto refusal = write(false);
    if (refusal && refusal->code == clashCode) {
        if (ask(parent, QMessageBox::Warning, sentenceOf(*refusal) + "\n\nReplace it?",
                QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Yes)
            return false;
        refusal = write(true);
    }
    if (refusal)
        ask(parent, QMessageBox::Critical, sentenceOf(*refusal), QMessageBox::Ok, QMessageBox::Ok);
    return !refusal;
}

std::optional<Diagnostic> setOrAsk(QWidget* parent, Workspace& workspace, const std::string& sensorId,
                                   const std::vector<Assignment>& assignments) {
    EditConsent consent;
    while (true) {
        auto refusal = workspace.setValues(sensorId, assignments, consent);
        const bool shared = refusal && refusal->code == "edit-shared";
        if (!shared && (!refusal || refusal->code != "edit-computed"))
            return refusal;
        QMessageBox box(QMessageBox::Question, "Rigsight", sentenceOf(*refusal), QMessageBox::Cancel, parent);
        box.setTextFormat(Qt::PlainText);
        if (shared)
            box.addButton(QMessageBox::YesToAll)->setText("Change them all");
        if (!consent.replaceExpression && (!shared || workspace.canEditAlone(sensorId, assignments)))
            box.addButton(QMessageBox::Yes)
                ->setText(shared ? "Only this sensor" : "Overwrite the expression");
        const int answer = box.exec();
        if (answer == QMessageBox::Cancel)
            return refusal;
        (answer == QMessageBox::YesToAll ? consent.shared : consent.replaceExpression) = true;
    }
}

void finishTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

bool saveOrAsk(QWidget* parent, Workspace& workspace) {
    finishTyping();
    return writeOrAsk(parent, "file-changed", [&](bool overwrite) { return workspace.save(overwrite); });
}

bool mayLeaveDocument(QWidget* parent, Workspace& workspace) {
    finishTyping();
    if (!workspace.document() || !workspace.document()->isModified())
        return true;
    const int answer =
        ask(parent, QMessageBox::Question,
            "Save the changes to " + qt(workspace.document()->file().filename().string()) + "?",
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveOrAsk(parent, workspace));
}

} // namespace rigsight
