#include "core/run/frame.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {

Frame::Frame(const std::shared_ptr<const World>& world, const Assets& assets, Overrides overrides,
             FrameOptions options)
    : overrides_(std::move(overrides)),
      options_(options),
      scene_(std::make_shared<const Scene>(world, place(*world, overrides_), assets)),
      renderer_(*scene_) {}

Measurement Frame::measure(const Sensor& sensor) {
    const SensorKind& kind = kindOf(sensor);
    const Settings settings = overrides_.settingsOf(sensor);
    const uint64_t noiseKey = mixKey(mixKey(mixKey(0, options_.seed), sensor.id), options_.number);
    return {sensor.id, scene_->world().shortName(sensor),
            kind.measure({renderer_, sensor, {kind, settings}, noiseKey, options_.measure})};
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

std::vector<const Sensor*> chooseSensors(const World& world, const std::vector<std::string>& names,
                                         const std::string& file) {
    std::vector<const Sensor*> chosen;
    for (const std::string& name : names) {
        const Sensor& sensor = world.sensorNamed(name, file);
        if (!canMeasure(sensor))
            throw Failure(sensor.where, "sensor-no-preview",
                          fmt::format("the sensor {} of type {} cannot be rendered", inQuotes(sensor.name),
                                      inQuotes(sensor.type)));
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
