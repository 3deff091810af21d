#include "widgets/panels/datasets/dataset_actions.h"

#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/datasets/recording/recorder.h"
#include "core/document/document.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/datasets/dataset_wizard.h"
#include "widgets/panels/datasets/record_dialog.h"

#include <QFileDialog>

namespace rigsight {

DatasetActions::DatasetActions(Workspace& workspace, QMenu& menu)
    : QObject(&menu),
      workspace_(workspace),
      window_(menu.parentWidget()->window()),
      new_(addCommand(
          &menu,
          {"new dataset", "&New dataset…", {}, "Make a dataset project from a folder of meshes", "tiles"},
          [this] { runWizard(); })),
      record_(addCommand(
          &menu, {"record", "&Record…", {Qt::CTRL | Qt::Key_R}, "Record a dataset, including unsaved edits"},
          [this] { showRecordDialog(); })) {
    addCommand(&menu, {"merge shards", "&Merge shards…"}, [this] { merge(); });
    menu.addSeparator();
    openers_ << addCommand(
        &menu, {"open dataset", "Open a dataset &folder…", {Qt::CTRL | Qt::SHIFT | Qt::Key_O}, "", "open"},
        [this] { offer(QFileDialog::getExistingDirectory(window_, "Open a dataset")); });
    openers_ << addCommand(
        &menu, {.name = "open bag", .text = "Open a &bag or annotation file…", .icon = "new"}, [this] {
            offer(QFileDialog::getOpenFileName(
                window_, "Open a recording", "",
                "Bags, COCO and YOLO files (*.mcap *.bag *.json *.yaml *.yml);;All files (*)"));
        });

    const auto refresh = [this] {
        record_->setEnabled(workspace_.document() && !workspace_.isOpening() &&
                            std::ranges::any_of(workspace_.world().sensors, canMeasure));
    };
    connect(&workspace, &Workspace::changed, this, refresh);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, refresh);
    const auto recordIfWanted = [this] {
        if (canonicalPath(workspace_.document()->file()) == std::exchange(recordsWhenOpen_, ""))
            showRecordDialog();
    };
    connect(&workspace, &Workspace::opened, this, recordIfWanted, Qt::QueuedConnection);
    refresh();
}

void DatasetActions::runWizard() {
    auto* wizard = new DatasetWizard(window_);
    connect(wizard, &QDialog::accepted, this, [this, wizard] {
        std::vector<std::string> notes;
        for (const Diagnostic& note : wizard->notes())
            notes.push_back(note.where.file + ": " + note.message + ".");
        if (!notes.empty())
            ask(window_, QMessageBox::Information, qt(join(notes, "\n")), QMessageBox::Ok, QMessageBox::Ok);
        if (const fs::path project = canonicalPath(wizard->project()); mayLeaveDocument(window_, workspace_))
            workspace_.open(recordsWhenOpen_ = project, {});
    });
    openDialog(wizard);
}

void DatasetActions::showRecordDialog() {
    finishTyping();
    Q_EMIT workspace_.aboutToUseText();
    auto* dialog = new RecordDialog(workspace_, window_);
    connect(dialog, &RecordDialog::datasetWanted, this, &DatasetActions::datasetWanted);
    openDialog(dialog);
}

void DatasetActions::merge() {
    const QString shards =
        QFileDialog::getExistingDirectory(window_, "Choose the folder that holds the shards");
    const QString out =
        shards.isEmpty()
            ? ""
            : QFileDialog::getExistingDirectory(window_, "Merge into an empty folder", shards + "/..");
    if (!out.isEmpty() &&
        runOrShowError(window_, "Merging", [&] { mergeShards({shards.toStdString()}, out.toStdString()); }))
        offer(out);
}

void DatasetActions::offer(const QString& path) {
    if (!path.isEmpty())
        Q_EMIT datasetWanted(path);
}

} // namespace rigsight
