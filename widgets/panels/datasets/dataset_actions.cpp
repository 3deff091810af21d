#include "widgets/panels/datasets/dataset_actions.h"

#include "core/datasets/frame.h"
#include "core/datasets/recording/recorder.h"
#include "core/document/document.h"
#include "widgets/common/controls.h"
#include "widgets/common/long_job.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/panels/datasets/dataset_wizard.h"
#include "widgets/panels/datasets/record_dialog.h"
#include "widgets/session/workspace.h"

#include <QFileDialog>
#include <QMenu>

namespace rigsight {

DatasetActions::DatasetActions(Workspace& workspace, QMenu& menu)
    : QObject(&menu),
      workspace_(workspace),
      window_(menu.parentWidget()->window()),
      new_(addCommand(
          &menu, "new dataset", "&New dataset…", {}, [this] { runWizard(); },
          "Make a dataset project from a folder of meshes")),
      record_(addCommand(
          &menu, "record", "&Record…", {Qt::CTRL | Qt::Key_R}, [this] { showRecordDialog(); },
          "Record a dataset, including unsaved edits")) {
    addCommand(&menu, "merge shards", "&Merge shards…", {}, [this] { merge(); });
    menu.addSeparator();
    openers_ = {addCommand(&menu, "open dataset", "Open a dataset &folder…",
                           {Qt::CTRL | Qt::SHIFT | Qt::Key_O},
                           [this] { offer(QFileDialog::getExistingDirectory(window_, "Open a dataset")); }),
                addCommand(&menu, "open bag", "Open a &bag or annotation file…", {}, [this] {
                    offer(QFileDialog::getOpenFileName(
                        window_, "Open a recording", "",
                        "Bags, COCO and YOLO files (*.mcap *.bag *.json *.yaml *.yml);;All files (*)"));
                })};
    new_->setIcon(theme::icon("tiles"));
    openers_[0]->setIcon(theme::icon("open"));
    openers_[1]->setIcon(theme::icon("new"));

    const auto refresh = [this] {
        record_->setEnabled(workspace_.document() && !workspace_.isOpening() &&
                            std::ranges::any_of(workspace_.world().sensors, canMeasure));
    };
    connect(&workspace, &Workspace::changed, this, refresh);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, refresh);
    connect(
        &workspace, &Workspace::opened, this,
        [this] {
            if (canonicalPath(workspace_.document()->file()) == std::exchange(recordsWhenOpen_, ""))
                showRecordDialog();
        },
        Qt::QueuedConnection);
    refresh();
}

void DatasetActions::runWizard() {
    auto* wizard = new DatasetWizard(window_);
    wizard->setAttribute(Qt::WA_DeleteOnClose);
    connect(wizard, &QDialog::accepted, this, [this, wizard] {
        if (const fs::path project = canonicalPath(wizard->project()); mayLeaveDocument(window_, workspace_))
            workspace_.open(recordsWhenOpen_ = project, {});
    });
    wizard->open();
}

void DatasetActions::showRecordDialog() {
    finishTyping();
    Q_EMIT workspace_.aboutToUseText();
    auto* dialog = new RecordDialog(workspace_, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &RecordDialog::datasetWanted, this, &DatasetActions::datasetWanted);
    dialog->open();
}

void DatasetActions::merge() {
    const QString shards =
        QFileDialog::getExistingDirectory(window_, "Choose the folder that holds the shards");
    const QString out =
        shards.isEmpty()
            ? ""
            : QFileDialog::getExistingDirectory(window_, "Merge into an empty folder", shards + "/..");
    if (out.isEmpty())
        return;
    if (const auto problem =
            runLongJob("Merging", [&] { mergeShards({shards.toStdString()}, out.toStdString()); }))
        tell(window_, *problem);
    else
        offer(out);
}

void DatasetActions::offer(const QString& path) {
    if (!path.isEmpty())
        Q_EMIT datasetWanted(path);
}

} // namespace rigsight
