#include "core/datasets/frame.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Returns the time of the last image published by `time`. A camera whose plugin throttles it keeps each
/// image until the next.
double lastPublishedAt(const Sensor& sensor, const Settings& settings, double time) {
    const double own = Config(kindOf(sensor), settings).number("update_rate");
    const double rate = publishedRateOf(sensor, own);
    return rate == own || !hasLens(kindOf(sensor)) ? time : std::floor(time * rate + 1e-6) / rate;
}

std::vector<double> triggersOf(const World& world, const Sensor& sensor, const Overrides& overrides) {
    std::vector<double> times = overrides.triggers;
    for (const auto& [index, planned] : world.motion.triggers)
        if (world.sensors[index].id == sensor.id)
            times.insert(times.end(), planned.begin(), planned.end());
    std::ranges::sort(times);
    return times;
}

} // namespace

Frame::Frame(const std::shared_ptr<const World>& world, const Assets& assets, Overrides overrides,
             FrameOptions options)
    : Frame({world, assets, std::move(overrides)}, std::move(options)) {}

Frame::Frame(Timeline timeline, FrameOptions options, std::shared_ptr<const Scene> scene)
    : timeline_(std::move(timeline)),
      options_(std::move(options)),
      scene_(scene ? std::move(scene) : timeline_.sceneAt(0)),
      renderer_(*scene_) {}

Measurement Frame::measure(const Sensor& sensor) {
    const World& world = scene_->world();
    const auto silent = [&](std::string why) {
        return Measurement{sensor.id, world.shortName(sensor), {}, std::move(why)};
    };
    Settings settings = timeline_.overrides().settingsOf(sensor);
    const std::vector<double> triggers =
        sensor.isTriggered() ? triggersOf(world, sensor, timeline_.overrides()) : std::vector<double>();
    if (const Target* target = options_.measure.as) {
        if (std::string why = whySilentIn(*target, sensor); !why.empty())
            return silent(std::move(why));
        settings = settingsReadBy(*target, sensor, std::move(settings));
    }
    const auto measureAt = [&](double time) {
        return Frame(timeline_.at(time), {.seed = options_.seed, .measure = options_.measure})
            .measureNow(sensor, settings);
    };
    if (triggers.empty()) {
        const double held = options_.measure.inspected ? lastPublishedAt(sensor, settings, time()) : time();
        return held < time() ? measureAt(held) : measureNow(sensor, settings);
    }

    const auto next = std::ranges::upper_bound(triggers, timeline_.time());
    if (next == triggers.begin())
        return silent(fmt::format("it is waiting for its first trigger, at {} s", formatNumber(*next, 6)));
    return measureAt(*std::prev(next));
}

Measurement Frame::recordAt(const Sensor& sensor, double time) {
    const bool changes = kindOf(sensor).dependsOnGeometry && scene_->world().duration() > 0;
    return Frame(timeline_.at(time), options_, changes ? nullptr : scene_).measure(sensor);
}

Frame Frame::variant(std::map<std::string, Settings, std::less<>> sensorSettings,
                     const FrameOptions& options) const {
    Overrides overrides = timeline_.overrides();
    overrides.sensorSettings = std::move(sensorSettings);
    return {timeline_.under(std::move(overrides)), options, scene_};
}

FrameRenderer& Frame::rendererFor(const Sensor& sensor, const Settings& settings) {
    constexpr double nearEnough = 64; // metres
    const Vec3 position =
        worldFromSensorOf(sensor, {kindOf(sensor), settings}, scene_->placement()).translation();
    if ((position - scene_->origin()).cwiseAbs().maxCoeff() < nearEnough)
        return renderer_;
    const Vec3 origin = localOriginNear(position);
    for (auto& [scene, renderer] : distant_)
        if (scene->origin() == origin)
            return renderer;
    const std::shared_ptr<const Scene> scene = timeline_.sceneAt(0, origin);
    return distant_.emplace_back(scene, *scene).second;
}

Measurement Frame::measureNow(const Sensor& sensor, const Settings& settings) {
    const Capture capture = captureOf(rendererFor(sensor, settings), timeline_, sensor, settings,
                                      {options_.seed, options_.number}, options_.measure);
    Measurement measurement{sensor.id, scene_->world().shortName(sensor), kindOf(sensor).measure(capture)};
    imitateAxes(capture, measurement.readings);
    return measurement;
}

std::vector<Measurement> Frame::measure(const std::vector<const Sensor*>& sensors) {
    std::vector<Measurement> measurements;
    measurements.reserve(sensors.size());
    for (const Sensor* sensor : sensors)
        measurements.push_back(measure(*sensor));
    return measurements;
}

bool canMeasure(const Sensor& sensor) {
    return kindOf(sensor).measure && sensor.link != none;
}

bool isCamera(const Sensor& sensor) {
    return canMeasure(sensor) && hasLens(kindOf(sensor));
}

std::vector<const Sensor*> chooseSensors(const World& world, const std::vector<std::string>& names,
                                         const std::string& file) {
    std::vector<const Sensor*> chosen;
    for (const std::string& name : names) {
        const Sensor& sensor = world.sensorNamed(name, file);
        if (!canMeasure(sensor))
            throw Failure(
                sensor.where, "sensor-no-preview",
                fmt::format("the sensor {} of type {} cannot be rendered{}", inQuotes(sensor.name),
                            inQuotes(sensor.type),
                            kindOf(sensor).whyNoPreview.empty() ? "" : ": " + kindOf(sensor).whyNoPreview));
        if (std::ranges::count(chosen, &sensor) == 0)
            chosen.push_back(&sensor);
    }
    for (const Sensor& sensor : world.sensors)
        if (names.empty() && canMeasure(sensor))
            chosen.push_back(&sensor);
    if (chosen.empty())
        throw Failure({file}, "sensor-unknown", "the file has no sensor that Rigsight can render");
    return chosen;
}

} // namespace rigsight
