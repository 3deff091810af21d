#include "widgets/common/prompts.h"

#include "core/document/pending_text.h"
#include "core/edits/draft/file_copies.h"
#include "core/edits/scene/templates.h"
#include "core/resources/installed.h"
#include "core/roads/road_reader.h"
#include "widgets/common/controls.h"
#include "widgets/common/long_job.h"
#include "widgets/panels/source/diff_dialog.h"
#include "widgets/session/workspace.h"

#include <QApplication>
#include <QFileDialog>

namespace rigsight {
namespace {

QString sentenceOf(const Diagnostic& problem) {
    const std::string line = problem.where.line > 0 ? ", line " + std::to_string(problem.where.line) : "";
    const std::string place = problem.where.file.empty() ? "" : problem.where.file + line + ": ";
    return qt(place + problem.message + ".");
}

/// Asks the user to pick one of `choices`. Returns null if the user cancels.
const EditChoice* choose(QWidget* parent, const Diagnostic& refusal,
                         const std::vector<const EditChoice*>& choices) {
    QMessageBox box(QMessageBox::Question, "Rigsight", sentenceOf(refusal), QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    QStringList effects;
    for (const EditChoice* choice : choices) {
        box.addButton(qt(choice->button), QMessageBox::AcceptRole)->setObjectName(qt(choice->flag));
        effects << QString("“%1” %2.").arg(qt(choice->button), qt(choice->effect));
    }
    box.setInformativeText(tooltipOf(effects.join('\n').toStdString()));
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    const auto clicked =
        std::ranges::find(choices, box.clickedButton()->objectName().toStdString(), &EditChoice::flag);
    return clicked == choices.end() ? nullptr : *clicked;
}

/// Offers to edit a copy when the opened file is itself an installed one. Returns true if the copy is now
/// open.
bool switchToCopy(QWidget* parent, Workspace& workspace, const Diagnostic& refusal) {
    const auto copy = std::ranges::find(editChoices(), &EditConsent::useCopy, &EditChoice::grants);
    if (!choose(parent, refusal, {&*copy}))
        return false;
    const Document& document = *workspace.document();
    const fs::path suggested =
        pathForCopy(document.sources(), document.sources().file(document.mainFile()).path(),
                    QDir::homePath().toStdString());
    const QString file =
        QFileDialog::getSaveFileName(parent, "Where to keep the copy", qt(suggested.string()));
    try {
        if (!file.isEmpty())
            workspace.open(copyOfDocument(document, file.toStdString()));
        return !file.isEmpty();
    } catch (const Failure& failure) {
        tell(parent, failure.diagnostic());
        return false;
    }
}

struct Outcome {
    std::optional<Diagnostic> refusal;
    /// True if the user has already seen the refusal as a question, and declined.
    bool seen = false;
};

Outcome negotiate(QWidget* parent, Workspace& workspace, const EditMaker& make) {
    EditConsent consent;
    while (true) {
        auto refusal = workspace.edit(make, consent);
        if (!refusal)
            return {};
        if (refusal->code == "cancelled")
            return {refusal, true};
        if (refusal->code == "edit-installed" && isInstalled(workspace.document()->file())) {
            if (!switchToCopy(parent, workspace, *refusal))
                return {refusal, true};
            continue;
        }
        const std::vector<const EditChoice*> choices =
            choicesAfter(*refusal, *workspace.document(), make, consent);
        const EditChoice* chosen = choices.empty() ? nullptr : choose(parent, *refusal, choices);
        if (!chosen)
            return {refusal, !choices.empty()};
        consent.*chosen->grants = true;
    }
}

} // namespace

int ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, QMessageBox::StandardButtons buttons,
        QMessageBox::StandardButton safest) {
    QMessageBox box(icon, "Rigsight", text, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(safest);
    return box.exec();
}

bool runOrShowError(QWidget* parent, const QString& title, const std::function<void()>& work) {
    const auto failure = runLongJob(title, work);
    if (failure)
        tell(parent, *failure);
    return !failure;
}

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
        tell(parent, *refusal);
    return !refusal;
}

bool createOrAsk(QWidget* parent, const QString& title, const std::function<void(bool)>& write) {
    return writeOrAsk(parent, "file-exists",
                      [&](bool overwrite) { return runLongJob(title, [&] { write(overwrite); }); });
}

std::optional<Diagnostic> editOrAsk(QWidget* parent, Workspace& workspace, const EditMaker& make) {
    return negotiate(parent, workspace, make).refusal;
}

void editOrShowError(QWidget* parent, Workspace& workspace, const EditMaker& make) {
    if (const Outcome outcome = negotiate(parent, workspace, make); outcome.refusal && !outcome.seen)
        tell(parent, *outcome.refusal);
}

void tell(QWidget* parent, const Diagnostic& refusal) {
    if (refusal.code != "cancelled")
        ask(parent, QMessageBox::Critical, sentenceOf(refusal), QMessageBox::Ok, QMessageBox::Ok);
}

QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggested,
                          const QString& filter) {
    QFileDialog dialog(parent, title, suggested, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggested).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : "";
}

fs::path createFromTemplate(QWidget* parent, const std::string& kind, const fs::path& folder,
                            const Target& target) try {
    const bool road = kind == "road";
    const fs::path suggested = pathForCopy({}, templateFileName(kind), folder);
    fs::path file = chooseFileToWrite(parent, "New " + qt(kind), qt(suggested.string()),
                                      road ? "Roads (*.road.yaml)" : "SDF (*.sdf *.world)")
                        .toStdString();
    if (road && !file.empty() && !isRoadFile(file) && isFile(file.replace_extension(".road.yaml")))
        throw Failure({file.string()}, "file-exists", "there is a road of that name already");
    if (!file.empty())
        replaceFiles({{file, templateText(kind, target)}});
    return file;
} catch (const Failure& failure) {
    tell(parent, failure.diagnostic());
    return {};
}

void finishTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

bool saveOrAsk(QWidget* parent, Workspace& workspace, bool review) {
    finishTyping();
    Q_EMIT workspace.aboutToUseText();
    if (workspace.isModified() && (review || workspace.typing().fault()) &&
        !approvesChanges(parent, workspace))
        return false;
    return writeOrAsk(parent, "file-changed", [&](bool overwrite) { return workspace.save(overwrite); });
}

void retryOrAsk(QWidget* parent, Workspace& workspace, const ReadOptions& options) {
    if (!workspace.anotherFileFailed() || mayLeaveDocument(parent, workspace))
        workspace.retry(options);
}

bool mayLeaveDocument(QWidget* parent, Workspace& workspace) {
    finishTyping();
    Q_EMIT workspace.aboutToUseText();
    if (!workspace.isModified())
        return true;
    const int answer =
        ask(parent, QMessageBox::Question, "Save the changes to " + workspace.modifiedFileNames() + "?",
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard ||
           (answer == QMessageBox::Save && saveOrAsk(parent, workspace, false));
}

} // namespace rigsight
