#include "widgets/panels/analysis/analysis_actions.h"

#include "core/base/files/new_files.h"
#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/document/document.h"
#include "core/export/aruco_export.h"
#include "core/export/export_files.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/analysis/calibrate_dialog.h"
#include "widgets/panels/library/additions.h"

#include <QFileDialog>

namespace rigsight {

AnalysisActions::AnalysisActions(Workspace& workspace, QMenu& menu)
    : QObject(&menu),
      workspace_(workspace),
      window_(menu.parentWidget()->window()),
      marker_(addCommand(&menu,
                         {"marker", "&Marker or board…", {}, "Add a marker to the world, or print one"},
                         [this] { patternAdditions().front().add(window_, workspace_); })),
      aruco_(addCommand(&menu,
                        {.name = "export aruco",
                         .text = "Export for &aruco_ros…",
                         .help = "A launch file and the broadcasters' settings",
                         .icon = "export"},
                        [this] { exportAruco(); })) {
    const auto openCalibration = [this] {
        openDialog(new CalibrateDialog(workspace_.document()->snapshot().world, *camera(), window_));
    };
    QAction* calibrate =
        addCommand(&menu,
                   {.name = "calibrate",
                    .text = "&Calibrate the camera…",
                    .help = "Calibrate the selected camera from rendered images of a chessboard"},
                   openCalibration);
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
    return selected && isCamera(*selected) ? selected : workspace_.firstCamera();
}

void AnalysisActions::exportAruco() {
    finishTyping();
    const QString folder = QFileDialog::getExistingDirectory(window_, "Save the files in");
    const Document document = *workspace_.document();
    Diagnostics notes;
    size_t count = 0;
    const auto write = [&, &target = workspace_.target()](bool overwrite) {
        notes = {};
        const std::vector<FileContent> files = arucoFilesOf(document, target, {}, notes);
        count = files.size();
        writeNewFiles(files, folder.toStdString(), overwrite);
    };
    if (folder.isEmpty() || !createOrAsk(window_, "Exporting", write))
        return;
    QString remark = QString("Wrote %1 in %2.").arg(qt(counted(count, "file")), folder);
    for (const Diagnostic& note : notes)
        remark += " Note that " + qt(note.message) + ".";
    Q_EMIT workspace_.statusMessage(remark);
}

} // namespace rigsight
