// `rigsight fit`: makes a preset of a real device from its recording.

#include "app/arguments/model_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/real_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"
#include "core/analysis/fit/preset_fit.h"
#include "core/base/files/new_files.h"
#include "core/sensors/lenses/lens_choice.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Json fitJsonOf(const PresetFit& fit) {
    Json json{{"sensors", Json::array()}, {"mount", nullptr}};
    for (const SensorFit& sensor : fit.sensors) {
        Json fitted = Json::object();
        for (const std::string& key : sensor.fittedKeys)
            fitted[key] = key == "pose" ? jsonNumbers(xyzRpyOf(sensor.imager.deviceFromImager))
                                        : std::visit([](const auto& held) { return Json(held); },
                                                     sensor.config().value(key));
        json["sensors"].push_back({{"name", sensor.imager.name},
                                   {"type", sensor.imager.kind->name},
                                   {"stream", sensor.stream.source->name},
                                   {"fitted", fitted},
                                   {"measured", sensor.evidence},
                                   {"undetermined", sensor.undetermined}});
        if (sensor.stream.kind == Modality::Imu)
            continue;
        const Calibration lens = lensOf(sensor.config())->calibration();
        json["sensors"].back()["camera_info"] = {{"width", lens.width},
                                                 {"height", lens.height},
                                                 {"K", jsonNumbers(lens.cameraMatrix())},
                                                 {"distortion_model", lens.distortionModel},
                                                 {"D", jsonNumbers(lens.distortion)}};
    }
    if (!fit.parentFrame.empty())
        json["mount"] = {{"link", fit.parentFrame}, {"pose", jsonNumbers(xyzRpyOf(fit.parentFromDevice))}};
    return json;
}

} // namespace

ExitStatus fitVerb(const CommandLine& line) {
    RealArguments real;
    FitOptions options;
    std::string recording;
    std::string name;
    std::string out;
    std::string calibration;
    std::map<std::string, std::string> numbers;
    bool force = false;
    bool asJson = false;
    line.parse(
        "rigsight fit wall.bag --like realsense-d435 --save my-d435",
        real.after(
            {{"RECORDING", "", &recording,
              "A bag, a recording, a folder of frames or board photos, or an IMU's CSV log", true},
             {"--save", "P", &name, "Keep the result among your presets, with this name"},
             {"--out", "FILE", &out, "Write the result as a preset's file"},
             {"--force", "", &force, "Replace a preset or a file of that name"},
             {"--like", "P", &options.basePreset,
              "A preset that supplies the body, and whatever the recording does not determine"},
             {"--calibration", "FILE", &calibration, "The intrinsics of the images"},
             {"--depth-model",
              "M",
              &options.depthModel,
              "By default guessed. One of",
              false,
              {"stereo", "structured_light", "time_of_flight"}},
             {"--baseline", "METRES", &numbers["--baseline"], "The depth camera's baseline"},
             {"--square", "METRES", &numbers["--square"],
              "The side of the board's squares, which gives a stereo pair's baseline"},
             {"--fisheye", "", &options.isFisheye, "Fit a fisheye lens to the board"},
             {"--rate", "HZ", &numbers["--rate"], "The rate of frames that have no times"},
             {"--gyroscope-scale", "X", &numbers["--gyroscope-scale"],
              "The rad/s in one count of an IMU's log"},
             {"--accelerometer-scale", "X", &numbers["--accelerometer-scale"], "The m/s² in one count"},
             {"--json", "", &asJson, "Print JSON"}}));

    requireEnding("--out", out, ".yaml .yml");
    const auto numberOf = [&](const std::string& option, Unit unit) {
        return numbers[option].empty() ? 0 : quantityOf(option, numbers[option], unit, 1e-9, 1e6);
    };
    options.reading = real.options();
    options.calibration = calibration;
    options.baseline = numberOf("--baseline", Unit::Metre);
    options.square = numberOf("--square", Unit::Metre);
    options.rate = numberOf("--rate", Unit::Hertz);
    options.gyroscopeScale = numberOf("--gyroscope-scale", Unit::None);
    options.accelerometerScale = numberOf("--accelerometer-scale", Unit::None);
    Diagnostics problems;
    PresetFit fit = fitPreset(recording, options, problems);
    fit.preset.title = fit.preset.name = name.empty() ? fs::path(out).stem().string() : name;
    std::vector<std::string> files;
    if (!name.empty())
        files.push_back(savePreset(fit.preset, force));
    if (!out.empty()) {
        writeNewFiles({{fs::path(out).filename(), presetTextOf(fit.preset)}}, fs::absolute(out).parent_path(),
                      force);
        files.push_back(out);
    }
    if (asJson) {
        Json json = fitJsonOf(fit);
        json["files"] = files;
        printJson(json);
    } else {
        fmt::print("{}\n", plainTextOf(tablesOf(fit)));
        for (const std::string& file : files)
            fmt::print("Wrote {}\n", file);
        if (files.empty())
            fmt::print("Nothing was written. To keep the preset, give --save NAME or --out FILE.\n");
    }
    return report(problems);
}

} // namespace rigsight
