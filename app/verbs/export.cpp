// `rigsight export`: writes snippets, a whole model, calibrations or aruco_ros files for a Gazebo and ROS
// release.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"
#include "core/api/api.h"
#include "core/base/files/input_guard.h"
#include "core/base/files/new_files.h"
#include "core/base/text.h"
#include "core/edits/sensors/calibration_edits.h"
#include "core/export/aruco_export.h"
#include "core/optics/calibration_files.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class ExportVerb {
public:
    explicit ExportVerb(const CommandLine& line) {
        std::vector<std::string> formats = exportFormatLabels();
        std::ranges::transform(formats, formats.begin(), toLower);
        line.parse(
            "rigsight export robot.sdf --target classic-ros1 --format urdf --out snippets",
            model_.around(
                {targetOption(target_),
                 {"--format", "F", &format_, "By default the file's own. One of", false, formats},
                 {"--whole", "", &whole_, "Write the whole model or world with its meshes, not snippets"},
                 {"--calibration", "F", &calibration_,
                  "Write the cameras' calibrations instead of snippets. One of", false, calibrationFormats()},
                 {"--aruco", "", &aruco_,
                  "Write aruco_ros's launch file and broadcasters instead of snippets"},
                 {"--out", "DIR", &folder_, "The folder to write into; without it, the snippets are printed"},
                 {"--sensor", "S", &sensors_, "Only this sensor; repeatable. Default: all"},
                 {"--plugin", "NAME", &plugins_, "Only this plugin; repeatable"},
                 {"--force", "", &force_, "Replace files that exist with other content"}}));
    }

    ExitStatus run() const {
        const InputGuard guard;
        if (aruco_)
            return exportAruco();
        const Document document = model_.openText();
        if (!calibration_.empty())
            return exportCalibrations(document);
        const Export result = snippetsOrWhole(document);
        const ExitStatus status = report(result.notes);
        if (folder_.empty())
            fmt::print("{}", result.text);
        else
            write(result.files);
        return status;
    }

private:
    ExitStatus exportCalibrations(const Document& document) const {
        const World& world = document.world();
        std::vector<FileContent> files;
        const auto add = [&](const Sensor& sensor) {
            std::ranges::move(calibrationFilesOf(world, sensor, calibration_), std::back_inserter(files));
        };
        for (const std::string& name : sensors_)
            add(world.sensorNamed(name, model_.file()));
        for (const Sensor& sensor : world.sensors)
            if (sensors_.empty() && hasLens(kindOf(sensor)))
                add(sensor);
        if (files.empty())
            throw Failure({model_.file()}, "sensor-unknown", "the file has no camera");
        if (folder_.empty() && files.size() > 1)
            throw UsageError{"there are several calibrations, which need --out DIR"};
        if (folder_.empty())
            fmt::print("{}", files.front().bytes);
        else
            write(files);
        return report(document.snapshot().problems);
    }

    ExitStatus exportAruco() const {
        if (folder_.empty() || whole_ || !calibration_.empty())
            throw UsageError{"--aruco needs --out DIR, and takes no --whole or --calibration"};
        const Document document = model_.openToRender();
        Diagnostics notes = document.snapshot().problems;
        write(arucoFilesOf(document, targetOf(target_, document), sensors_, notes));
        return report(notes);
    }

    Export snippetsOrWhole(const Document& document) const {
        try {
            if (!whole_ || !folder_.empty())
                return exportModel(document, {findTarget(target_), format_, whole_, sensors_, plugins_});
        } catch (const Failure& failure) {
            if (failure.diagnostic().code != "whole-invalid")
                throw;
        }
        throw UsageError{"--whole needs --out DIR, writes sdf or urdf, and takes no --sensor or --plugin"};
    }

    void write(const std::vector<FileContent>& files) const {
        writeNewFiles(files, folder_, force_);
        for (const FileContent& file : files)
            fmt::print("{}\n", (folder_ / file.path).string());
    }

    ModelArguments model_;
    std::string target_;
    std::string format_;
    std::string calibration_;
    std::string folder_;
    std::vector<std::string> sensors_;
    std::vector<std::string> plugins_;
    bool whole_ = false;
    bool aruco_ = false;
    bool force_ = false;
};

} // namespace

ExitStatus exportVerb(const CommandLine& line) {
    return ExportVerb(line).run();
}

} // namespace rigsight
