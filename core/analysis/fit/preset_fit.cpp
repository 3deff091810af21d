#include "core/analysis/fit/preset_fit.h"

#include "core/analysis/fit/camera_fit.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Returns the word that names a camera's side, such as `left`, or else one for its kind.
std::string imagerNameOf(const RealStream& stream) {
    for (const char* side : {"infra1", "infra2", "left", "right"})
        if (stream.kind == Modality::Image && toLower(stream.source->name).find(side) != std::string::npos)
            return side;
    return stream.kind == Modality::Image ? "color" : modalityNames()[static_cast<size_t>(stream.kind)];
}

/// Removes from `unused` the imager that a stream is of, and returns it. Returns a new one if there is none.
Preset::Imager takeImagerFor(const RealStream& stream, std::vector<Preset::Imager>& unused) {
    constexpr std::array types{"depth_camera", "camera", "thermal_camera", "imu"};
    Preset::Imager imager{.name = imagerNameOf(stream),
                          .kind = kindForType(types.at(static_cast<size_t>(stream.kind)), false)};
    const auto rankOf = [&](const Preset::Imager& each) {
        return std::tuple(each.kind == imager.kind, each.name == imager.name, each.isEnabled);
    };
    if (const auto best = std::ranges::max_element(unused, {}, rankOf);
        best != unused.end() && best->kind == imager.kind) {
        imager = *best;
        imager.isEnabled = true;
        unused.erase(best);
    }
    return imager;
}

/// Returns the pose of a stream's sensor frame in the root of `reference`'s frames, at that one's instant.
std::optional<Pose> sensorPoseOf(const RealStream& stream, const FrameMetadata& reference) {
    const FrameMetadata own = stream.source->facts(0);
    const auto frame = own.frames.find(own.ownFrame);
    std::optional<Pose> pose = frame == own.frames.end() ? std::nullopt : std::optional(frame->second);
    if (stream.kind != Modality::Imu)
        pose = own.worldFromOptical ? std::optional(*own.worldFromOptical * sensorFromOptical().inverse())
                                    : std::nullopt;
    // The robot may have moved between the two streams' first frames.
    if (pose && frame != own.frames.end() && reference.frames.contains(own.ownFrame))
        return reference.frames.at(own.ownFrame) * frame->second.inverse() * *pose;
    return stream.source->format == "native" || frame == own.frames.end() ? pose : std::nullopt;
}

void fitMounts(PresetFit& fit, const std::vector<FoundBoards>& boards, const FitOptions& options) {
    const SensorFit& first = fit.sensors.front();
    const FrameMetadata reference = first.stream.source->facts(0);
    const std::optional<Pose> rootFromFirst = sensorPoseOf(first.stream, reference);
    const Pose rootFromDevice =
        rootFromFirst.value_or(Pose::Identity()) * first.imager.deviceFromImager.inverse();
    for (const auto& [name, rootFromFrame] : reference.frames)
        if (rootFromFirst && name.ends_with("base_link")) {
            fit.parentFrame = name;
            fit.parentFromDevice = rootFromFrame.inverse() * rootFromDevice;
        }
    const auto firstWithBoards =
        std::ranges::find_if(boards, [](const FoundBoards& each) { return !each.views.empty(); }) -
        boards.begin();
    for (size_t i = 1; i < fit.sensors.size(); ++i) {
        SensorFit& sensor = fit.sensors[i];
        const std::optional<Pose> pose =
            rootFromFirst ? sensorPoseOf(sensor.stream, reference) : std::nullopt;
        if (pose)
            sensor.imager.deviceFromImager = rootFromDevice.inverse() * *pose;
        if (pose || (std::cmp_less(firstWithBoards, i) &&
                     fitStereoMount(fit.sensors[firstWithBoards], boards[firstWithBoards], sensor, boards[i],
                                    options.square)))
            sensor.fittedKeys.insert(sensor.fittedKeys.begin(), "pose");
        else
            sensor.undetermined.emplace_back("Its mount needs TF, or photos of one board from both cameras "
                                             "and the size of the board's squares.");
    }
}

void fitNoise(SensorFit& sensor, const FitOptions& options) {
    switch (sensor.stream.kind) {
    case Modality::Depth: return fitDepthNoise(sensor, options);
    case Modality::Image: return fitImageNoise(sensor);
    case Modality::Thermal: return fitThermalNoise(sensor);
    case Modality::Imu: return fitImuNoise(sensor, options);
    }
}

/// Gives each of the base preset's modes the fitted lens. A mode crops or bins the same pixels, so it scales
/// that lens about the image's centre as it scales the nominal one. Without a mode of the fitted size, that
/// scale is unknown.
void fitModes(Preset::Imager& imager, const Settings& nominal) {
    const std::string intrinsics = "camera/lens/intrinsics/";
    if (!imager.settings.contains(intrinsics + "fx"))
        return;
    const auto settingsIn = [&](const Preset::Mode& mode) {
        Settings settings = mode.settings;
        settings.insert(nominal.begin(), nominal.end());
        return settings;
    };
    const auto sizeOf = [&](const Settings& settings) {
        const Config config(*imager.kind, settings);
        return Vec2(config.number("camera/image/width"), config.number("camera/image/height"));
    };
    const auto focalIn = [&](const Preset::Mode& mode) {
        return Config(*imager.kind, settingsIn(mode)).number(intrinsics + "fx");
    };
    const Config fitted(*imager.kind, imager.settings);
    const Vec2 size = sizeOf(imager.settings);
    const auto recorded = std::ranges::find(
        imager.modes, size, [&](const Preset::Mode& mode) { return sizeOf(settingsIn(mode)); });

    if (recorded == imager.modes.end() || fitted.text("camera/lens/model") != "perspective" ||
        fitted.stated("camera/projection"))
        return imager.modes.clear();
    for (const double focal = focalIn(*recorded); Preset::Mode & mode : imager.modes) {
        const double scale = focalIn(mode) / focal;
        const Vec2 own = sizeOf(settingsIn(mode));
        for (const auto& [key, value] :
             {std::pair{"fx", fitted.number(intrinsics + "fx") * scale},
              {"fy", fitted.number(intrinsics + "fy") * scale},
              {"cx", own.x() / 2 + (fitted.number(intrinsics + "cx") - size.x() / 2) * scale},
              {"cy", own.y() / 2 + (fitted.number(intrinsics + "cy") - size.y() / 2) * scale}})
            mode.settings[intrinsics + key] = value;
        mode.settings["camera/horizontal_fov"] =
            2 * std::atan(std::tan(fitted.number("camera/horizontal_fov") / 2) * own.x() / size.x() / scale);
        mode.settings["camera/image/width"] = own.x();
        mode.settings["camera/image/height"] = own.y();
    }
}

std::string shownValueOf(const SensorFit& sensor, const std::string& key) {
    if (key == "pose")
        return formatNumbers(xyzRpyOf(sensor.imager.deviceFromImager), 4);
    const Param& param = *sensor.imager.kind->findParam(key);
    if (param.type != ParamType::Number)
        return formatSetting(sensor.config().value(key));
    return std::string(
        trim(fmt::format("{} {}", formatNumber(toShown(sensor.config().number(key), param.unit), 6),
                         shownSymbolOf(param.unit))));
}

} // namespace

void SensorFit::set(const std::string& key, Setting value, int digits) {
    const Param& param = *imager.kind->findParam(key);
    if (auto* number = std::get_if<double>(&value))
        *number = std::clamp(parseNumber(formatNumber(*number, digits)).value_or(0), param.min, param.max);
    imager.settings[key] = std::move(value);
    std::erase(imager.unverified, key);
    if (std::ranges::count(fittedKeys, key) == 0)
        fittedKeys.push_back(key);
}

PresetFit fitPreset(const fs::path& recording, const FitOptions& options, Diagnostics& problems) {
    PresetFit fit{options.basePreset.empty() ? Preset() : findPreset(options.basePreset)};
    std::vector<Preset::Imager> unused = std::exchange(fit.preset.imagers, {});
    std::vector<FoundBoards> boards;
    for (const RealStream& stream : openRealRecording(recording, options.reading, problems)) {
        throwIfCancelled();
        SensorFit& sensor = fit.sensors.emplace_back(SensorFit{stream, takeImagerFor(stream, unused)});
        const Settings nominal = sensor.imager.settings;
        boards.push_back(stream.kind == Modality::Imu ? FoundBoards() : fitCamera(sensor, options));
        fitModes(sensor.imager, nominal);
        if (const double rate = options.rate > 0 ? options.rate : stream.rate(); rate > 0)
            sensor.set("update_rate", rate);
        else if (!sensor.config().stated("update_rate"))
            sensor.undetermined.emplace_back("The rate needs three frames with their times.");
        fitNoise(sensor, options);
    }
    fitMounts(fit, boards, options);

    UniqueFileNames names;
    const bool isAlone = fit.sensors.size() == 1 && options.basePreset.empty();
    for (SensorFit& sensor : fit.sensors) {
        sensor.imager.name = isAlone || sensor.imager.name.empty() ? "" : names.take(sensor.imager.name);
        fit.preset.imagers.push_back(sensor.imager);
    }
    for (Preset::Imager& imager : unused)
        if (std::ranges::count(fit.preset.imagers, imager.name, &Preset::Imager::name) == 0)
            fit.preset.imagers.push_back(std::move(imager));
    if (options.basePreset.empty() && fit.sensors.front().stream.kind == Modality::Imu)
        fit.preset.deviceName = "imu";
    fit.preset.note = fmt::format("Fitted to {}.", canonicalPath(recording).filename().string());
    return fit;
}

std::vector<TextTable> tablesOf(const PresetFit& fit) {
    std::vector<TextTable> tables;
    for (const SensorFit& sensor : fit.sensors) {
        TextTable values{fmt::format("{}, from {}", sensor.imager.kind->title, sensor.stream.source->name),
                         {"Setting", "Value"}};
        for (const std::string& key : sensor.fittedKeys)
            values.rows.push_back({key, shownValueOf(sensor, key)});
        tables.push_back(std::move(values));
        for (const auto& [title, sentences] :
             {std::pair{"Measured", &sensor.evidence}, {"Not determined", &sensor.undetermined}}) {
            tables.push_back({.heads = {title}});
            for (const std::string& sentence : *sentences)
                tables.back().rows.push_back({sentence});
        }
    }
    if (!fit.parentFrame.empty())
        tables.push_back({"Mount of the device",
                          {"Link", "Pose"},
                          {{fit.parentFrame, formatNumbers(xyzRpyOf(fit.parentFromDevice), 4)}}});
    std::erase_if(tables, [](const TextTable& table) { return table.rows.empty(); });
    return tables;
}

} // namespace rigsight
