#include "core/edits/sensors/calibration_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/io/stated_topics.h"
#include "core/model/ros_names.h"
#include "core/optics/calibration_files.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/device_files.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

void requireLens(const Sensor& sensor) {
    if (!hasLens(kindOf(sensor)))
        throw Failure(
            sensor.where, "param-unknown",
            fmt::format("the sensor {} is not a camera, so it has no calibration", inQuotes(sensor.name)));
}

} // namespace

Settings settingsOfCalibration(const SensorKind& kind, Calibration calibration) {
    const bool fisheye = calibration.distortionModel == "equidistant";
    Settings wanted{{"camera/lens/model", std::string(fisheye ? "fisheye" : "perspective")},
                    {"camera/image/width", static_cast<double>(calibration.width)},
                    {"camera/image/height", static_cast<double>(calibration.height)},
                    {"camera/lens/intrinsics/fx", calibration.fx},
                    {"camera/lens/intrinsics/fy", calibration.fy},
                    {"camera/lens/intrinsics/cx", calibration.cx + edgeToCentre},
                    {"camera/lens/intrinsics/cy", calibration.cy + edgeToCentre},
                    {"camera/lens/intrinsics/s", calibration.skew},
                    {"camera/distortion/center", std::string("0.5 0.5")},
                    {"camera/rectification", formatNumbers(calibration.rectification)},
                    {"camera/projection", formatNumbers(calibration.projection)}};
    calibration.distortion.resize(8);
    for (size_t i = 0; const std::string name : {"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"})
        wanted["camera/distortion/" + name] = fisheye ? 0 : calibration.distortion[i++];
    for (size_t i = 0; const std::string name : {"k1", "k2", "k3", "k4"})
        wanted["camera/fisheye/" + name] = fisheye ? calibration.distortion[i++] : 0;
    const LensProjection spread = lensProjectionOf({kind, wanted});
    wanted["camera/horizontal_fov"] =
        2 * angleAtRadius(spread.radiusAt, calibration.width / 2.0 / calibration.fx, spread.widest);

    return wanted;
}

namespace {

std::vector<Assignment> assignmentsFor(const Config& now, const Settings& wanted) {
    // Assign in the order of the parameter table. A default value is not written, and is removed if the file
    // states the parameter.
    std::vector<Assignment> assignments;
    for (const Param& param : now.kind().params) {
        const auto value = wanted.find(param.key);
        if (value == wanted.end())
            continue;
        if (value->second != param.initial || param.alwaysExported)
            assignments.push_back({now.storedKey(param.key), formatSetting(value->second)});
        else if (now.stated(param.key))
            assignments.push_back({now.storedKey(param.key), std::nullopt});
    }
    return assignments;
}

/// Returns the index of the multicamera's camera that is named `camera`, or that has the same index as
/// `camera` has in the file. Returns 0 if there is none.
int eyeFor(const Sensor& sensor, const std::vector<std::string>& camerasInFile, const std::string& camera) {
    for (int eye = 0; eye < sensor.repeats && sensor.repeats > 1; ++eye)
        if (Config(kindOf(sensor), sensor.settings, eye).text("camera/@name") == camera ||
            (std::cmp_less(eye, camerasInFile.size()) && camerasInFile[eye] == camera))
            return eye;
    return 0;
}

} // namespace

bool takesCalibration(const Sensor& sensor) {
    return hasLens(kindOf(sensor)) || sensor.kind == "gpu_lidar" || sensor.kind == "imu";
}

std::vector<std::string> cameraChoicesFor(const Sensor& sensor, const fs::path& file) {
    if (!hasLens(kindOf(sensor)))
        return {};
    std::vector<std::string> choices = camerasIn(file);
    if (choices.size() > 1 || sensor.repeats == 1)
        return choices;
    choices.clear();
    for (int eye = 0; eye < sensor.repeats; ++eye)
        choices.push_back(Config(kindOf(sensor), sensor.settings, eye).text("camera/@name"));
    return choices;
}

Edit applyCalibrationFile(const Document& document, const Sensor& sensor, const fs::path& file,
                          const std::string& camera, EditConsent consent) {
    if (takesCalibration(sensor) && !hasLens(kindOf(sensor))) {
        const Config now(kindOf(sensor), sensor.settings);
        const Settings wanted = sensor.kind == "imu" ? readImuFigures(file) : readBeamTable(file);
        return Draft::make(document, "Import calibration", consent, [&](Draft& draft) {
            assignValues(draft, sensor.id, assignmentsFor(now, wanted));
        });
    }
    requireLens(sensor);
    const std::vector<std::string> inFile = camerasIn(file);
    const bool namesAnEye = inFile.size() < 2 && sensor.repeats > 1 &&
                            std::ranges::count(cameraChoicesFor(sensor, file), camera) > 0;
    Calibration calibration = readCalibration(file, namesAnEye ? "" : camera);
    const Config now(kindOf(sensor), sensor.settings, eyeFor(sensor, inFile, camera));
    const bool sized = calibration.width != 0;
    if (!sized) {
        calibration.width = now.integer("camera/image/width");
        calibration.height = now.integer("camera/image/height");
    }
    const std::string size = fmt::format("{}x{}", calibration.width, calibration.height);
    if (!sized && std::abs(calibration.cx / calibration.width - 0.5) > 0.2)
        throw Failure({file.string()}, "calibration-invalid",
                      fmt::format("the file has no image size, and its centre at {}, {} does not suit the "
                                  "camera's {}; set the size first",
                                  formatNumber(calibration.cx, 5), formatNumber(calibration.cy, 5), size));
    try {
        return Draft::make(document, "Import calibration", consent, [&](Draft& draft) {
            assignValues(draft, sensor.id,
                         assignmentsFor(now, settingsOfCalibration(now.kind(), calibration)));
            if (mayBeFisheye(file, namesAnEye ? "" : camera))
                draft.remark(
                    "the file names no distortion model, so its four coefficients are read as k1, k2, p1 and "
                    "p2; if they are a fisheye's, add 'distortion_model: equidistant' to it");
            if (!sized)
                draft.remark("the calibration has no image size, so the camera keeps its " + size);
        });
    } catch (const Failure& failure) {
        if (failure.diagnostic().code.starts_with("edit-"))
            throw;
        throw Failure({file.string()}, failure.diagnostic().code, failure.diagnostic().message);
    }
}

std::vector<FileContent> calibrationFilesOf(const World& world, const Sensor& sensor,
                                            std::string_view format) try {
    requireLens(sensor);
    const Placement placement = place(world);
    std::vector<FileContent> files;
    std::vector<ChainCamera> chain;
    const TopicNames topics = rosNamesOf(world, sensor);
    UniqueFileNames stems;
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const Config config(kindOf(sensor), sensor.settings, repeat);
        const bool named = sensor.repeats > 1 && format != "kalibr";
        const std::string name = world.shortName(sensor) + (named ? "_" + config.text("camera/@name") : "");
        const std::string eye = sensor.kind == "multicamera" ? config.text("camera/@name") : "";
        const auto images = std::ranges::find_if(topics, [&](const auto& topic) {
            const size_t slash = topic.first.rfind('/');
            return (topic.first.ends_with("image") ||
                    (topic.first == "depth" && !topics.contains("image"))) &&
                   (slash == std::string::npos ||
                    eye.find(topic.first.substr(0, slash)) != std::string::npos);
        });
        chain.push_back({calibrationOf(world, {}, placement, sensor, config),
                         worldFromOpticalOf(sensor, config, placement),
                         images == topics.end() ? rosTopicOf(fmt::format("{}/{}/image", sensor.name, eye))
                                                : rosTopicOf(images->second)});
        files.push_back({fmt::format("{}_{}.yaml", stems.take(name), format),
                         calibrationText(chain.back().calibration, format, identifierFor(name))});
    }
    return format == "kalibr" ? std::vector<FileContent>{{files.front().path, kalibrChainText(chain)}}
                              : files;
} catch (const Failure& failure) {
    throw Failure(sensor.where, failure.diagnostic().code, failure.diagnostic().message);
}

} // namespace rigsight
