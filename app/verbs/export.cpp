#include "app/model_arguments.h"
#include "app/verbs.h"
#include "core/document/calibration_edits.h"
#include "core/formats/sensor_writer.h"
#include "core/formats/snippet.h"
#include "core/optics/calibration_files.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class ExportVerb final : public Verb {
    Usage usage() override {
        return {
            "export", "Write sensors as snippets for a generation of Gazebo and ROS",
            "rigsight export robot.sdf --target classic-ros1 --format urdf --out snippets",
            model_.around(
                {{"--target", "T", &target_, "By default guessed from the file. One of", false,
                  exportTargetNames()},
                 {"--format", "F", &format_, "By default the file's own. One of", false, {"sdf", "urdf"}},
                 {"--calibration", "F", &calibration_,
                  "Write the cameras' calibrations instead of snippets. One of", false, calibrationFormats()},
                 {"--out", "DIR", &folder_, "The folder to write into; without it, the snippets are printed"},
                 {"--sensor", "S", &sensors_, "Only this sensor; repeatable. Default: all"},
                 {"--force", "", &force_, "Replace files that exist with other content"}})};
    }

    std::vector<const Sensor*> chosenSensors(const World& world, const Target& target,
                                             Diagnostics& notes) const {
        std::vector<const Sensor*> chosen;
        for (const std::string& name : sensors_)
            if (const Sensor* sensor = &world.sensorNamed(name, model_.file());
                std::ranges::count(chosen, sensor) == 0)
                chosen.push_back(sensor);
        if (!sensors_.empty())
            return chosen;
        for (const Sensor& sensor : world.sensors) {
            if (canWrite(sensor, target))
                chosen.push_back(&sensor);
            else if (!sensor.isPlugin())
                notes.warning(sensor.where, "export-unsupported", whyNotWritable(sensor, target));
        }
        if (chosen.empty())
            notes.error({model_.file()}, "sensor-unknown", "the file has no sensor that can be exported");
        return chosen;
    }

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
        if (!folder_.empty())
            writeExport(files, folder_, force_);
        for (const FileContent& file : files)
            fmt::print("{}", folder_.empty() ? file.bytes : (folder_ / file.path).string() + "\n");
        return report(document.snapshot().problems);
    }

    ExitStatus run() override {
        const Document document = model_.openText();
        if (!calibration_.empty())
            return exportCalibrations(document);
        const World& world = document.world();
        const Target& target = *findTarget(target_.empty() ? world.target : target_);
        const bool urdf = format_.empty() ? world.fromUrdf : format_ == "urdf";
        const SnippetFormat format = urdf ? SnippetFormat::Urdf : SnippetFormat::Sdf;
        Diagnostics notes = document.snapshot().problems;
        const auto sensors = chosenSensors(world, target, notes);
        const auto files = exportFiles(world, sensors, target, format, notes);
        const ExitStatus status = report(notes);
        if (folder_.empty() || files.empty()) {
            for (const Sensor* sensor : sensors)
                fmt::print("{}", makeSnippet(world, *sensor, target, format).fragment);
            return status;
        }
        writeExport(files, folder_, force_);
        for (const FileContent& file : files)
            fmt::print("{}\n", (folder_ / file.path).string());
        return status;
    }

    ModelArguments model_;
    std::string target_;
    std::string format_;
    std::string calibration_;
    std::string folder_;
    std::vector<std::string> sensors_;
    bool force_ = false;
};

} // namespace

std::unique_ptr<Verb> exportVerb() {
    return std::make_unique<ExportVerb>();
}

} // namespace rigsight
