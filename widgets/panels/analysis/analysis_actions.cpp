#include "widgets/panels/analysis/analysis_actions.h"

#include "core/base/files/new_files.h"
#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/document/document.h"
#include "core/export/aruco_export.h"
#include "core/export/export_files.h"
#include "widgets/common/controls.h"
#include "widgets/common/long_job.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/panels/analysis/calibrate_dialog.h"
#include "widgets/panels/library/additions.h"
#include "widgets/session/workspace.h"

#include <QFileDialog>
#include <QMenu>

namespace rigsight {

AnalysisActions::AnalysisActions(Workspace& workspace, QMenu& menu)
    : QObject(&menu),
      workspace_(workspace),
      window_(menu.parentWidget()->window()),
      marker_(addCommand(
          &menu, "marker", "&Marker or board…", {},
          [this] { patternAdditions().front().add(window_, workspace_); },
          "Add a marker to the world, or print one")),
      aruco_(addCommand(
          &menu, "export aruco", "Export for &aruco_ros…", {}, [this] { exportAruco(); },
          "A launch file and the broadcasters' settings")) {
    aruco_->setIcon(theme::icon("export"));
    QAction* calibrate = addCommand(
        &menu, "calibrate", "&Calibrate the camera…", {},
        [this] {
            auto* dialog = new CalibrateDialog(workspace_.document()->snapshot().world, *camera(), window_);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->open();
        },
        "Calibrate the selected camera from rendered images of a chessboard");
    const auto refresh = [this, calibrate] {
        for (QAction* action : {aruco_, calibrate})
            action->setEnabled(!workspace_.isOpening() && camera() != nullptr);
    };
    connect(&workspace, &Workspace::changed, this, refresh);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, refresh);
    refresh();
}

const Sensor* AnalysisActions::camera() const {
    const Sensor* selected = workspace_.selectedSensor();
    if (selected && isCamera(*selected))
        return selected;
    const std::vector<Sensor>& sensors = workspace_.world().sensors;
    const auto first = std::ranges::find_if(sensors, isCamera);
    return first == sensors.end() ? nullptr : &*first;
}

void AnalysisActions::exportAruco() {
    finishTyping();
    const QString folder = QFileDialog::getExistingDirectory(window_, "Save the files in");
    const Document document = *workspace_.document();
    Diagnostics notes;
    size_t count = 0;
    const auto write = [&, &target = workspace_.target()](bool overwrite) {
        return runLongJob("Exporting", [&] {
            notes = {};
            const std::vector<FileContent> files = arucoFilesOf(document, target, {}, notes);
            count = files.size();
            writeNewFiles(files, folder.toStdString(), overwrite);
        });
    };
    if (folder.isEmpty() || !writeOrAsk(window_, "file-exists", write))
        return;
    QString remark = QString("Wrote %1 in %2.").arg(qt(counted(count, "file")), folder);
    for (const Diagnostic& note : notes)
        remark += " Note that " + qt(note.message) + ".";
    Q_EMIT workspace_.statusMessage(remark);
}

} // namespace rigsight
