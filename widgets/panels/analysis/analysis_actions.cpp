#include "widgets/panels/analysis/analysis_actions.h"

#include "core/base/files/new_files.h"
#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/document/document.h"
#include "core/export/aruco_export.h"
#include "core/export/export_files.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/analysis/calibrate_dialog.h"
#include "widgets/panels/analysis/fit_wizard.h"
#include "widgets/panels/analysis/real_frame_dialog.h"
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
    QAction* compare =
        addCommand(&menu,
                   {.name = "compare frame",
                    .text = "Compare with a &real frame…",
                    .help = "Show a real frame beside the selected camera's, or draw the model over it"},
                   [this] { (new RealFrameDialog(workspace_, camera()->id, window_))->show(); });
    addCommand(&menu,
               {.name = "fit preset",
                .text = "Make a preset &from a recording…",
                .help = "Measure a real camera's or IMU's lens and noise"},
               [this] { runFitWizard(); });
    const auto refresh = [this, calibrate, compare] {
        for (QAction* action : {aruco_, calibrate, compare})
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

void AnalysisActions::runFitWizard() {
    auto* wizard = new FitWizard(window_);
    connect(wizard, &QDialog::accepted, this, [this, wizard] {
        Q_EMIT workspace_.presetsChanged();
        Q_EMIT workspace_.statusMessage("The preset " + wizard->presetName() + " is now in the library.");
    });
    openDialog(wizard);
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
