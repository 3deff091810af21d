#include "widgets/panels/inspector/calibration_actions.h"

#include "core/edits/sensors/calibration_edits.h"
#include "core/optics/calibration_files.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"
#include "widgets/session/workspace.h"

#include <QFileDialog>
#include <QInputDialog>

namespace rigsight {

void importCalibration(QWidget* parent, Workspace& workspace) try {
    const std::string file = QFileDialog::getOpenFileName(
                                 parent, "Take the lens from a calibration", "",
                                 "ROS, OpenCV and Kalibr calibrations (*.yaml *.yml *.xml);;All files (*)")
                                 .toStdString();
    if (file.empty())
        return;
    QStringList cameras;
    for (const std::string& name : cameraChoicesFor(*workspace.selectedSensor(), file))
        cameras << qt(name);
    bool chosen = true;
    const QString camera = cameras.size() < 2 ? ""
                                              : QInputDialog::getItem(parent, "Which camera?", "Camera",
                                                                      cameras, 0, false, &chosen);
    if (!chosen)
        return;
    const std::string id = workspace.selection().id;

    editOrShowError(parent, workspace, [&](const Document& document, EditConsent consent) {
        return applyCalibrationFile(document, *document.world().findSensor(id), file, camera.toStdString(),
                                    consent);
    });
} catch (const Failure& failure) {
    tell(parent, failure.diagnostic());
}

void exportCalibration(QWidget* parent, const Workspace& workspace) try {
    const QStringList filters{"ROS camera YAML (*.yaml)", "OpenCV YAML (*.yaml)",
                              "Kalibr camchain (*.yaml)"}; // in the order of `calibrationFormats`
    const Sensor& sensor = *workspace.selectedSensor();
    QString filter = filters.front();
    const fs::path file = QFileDialog::getSaveFileName(parent, "Save the calibration",
                                                       qt(sensor.name) + ".yaml", filters.join(";;"), &filter)
                              .toStdString();
    if (file.empty())
        return;
    std::vector<FileContent> files =
        calibrationFilesOf(workspace.world(), sensor, calibrationFormats().at(filters.indexOf(filter)));
    for (FileContent& each : files) // a multicamera's other cameras get files beside the chosen one
        each.path = &each == &files.front()
                        ? file
                        : file.parent_path() / (file.stem().string() + "_" + each.path.string());
    writeOrAsk(parent, "file-exists", [&](bool overwrite) -> std::optional<Diagnostic> {
        for (const FileContent& each : std::span(files).subspan(1))
            if (!overwrite && isFile(each.path))
                return Diagnostic{.code = "file-exists", .where = {each.path}, .message = "the file exists"};
        replaceFiles(files);
        return std::nullopt;
    });
} catch (const Failure& failure) {
    tell(parent, failure.diagnostic());
}

} // namespace rigsight
