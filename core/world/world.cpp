#include "core/world/world.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {

int World::outermost(int model) const {
    while (models[model].parent != none)
        model = models[model].parent;
    return model;
}

const Sensor* World::findSensor(std::string_view id) const {
    const auto found = std::ranges::find(sensors, id, &Sensor::id);
    return found == sensors.end() ? nullptr : &*found;
}

const Sensor& World::sensorNamed(std::string_view sensorName, const std::string& file) const {
    if (const Sensor* exact = findSensor(sensorName))
        return *exact;
    const std::string ending = fmt::format("::{}", sensorName);
    std::vector<std::string> matches;
    std::vector<std::string> all;
    for (const Sensor& sensor : sensors) {
        all.push_back(shortName(sensor));
        if (sensor.id.ends_with(ending))
            matches.push_back(sensor.id);
    }
    if (matches.size() == 1)
        return *findSensor(matches.front());
    if (!matches.empty())
        throw Failure({file}, "sensor-ambiguous",
                      fmt::format("{} sensors are named {}; use one of: {}", matches.size(),
                                  inQuotes(sensorName), join(matches, ", ")));
    throw Failure({file}, "sensor-unknown",
                  fmt::format("no sensor is named {}; the file has {}", inQuotes(sensorName),
                              all.empty() ? "none" : join(all, ", ")));
}

const std::string& World::shortName(const Sensor& sensor) const {
    return std::ranges::count(sensors, sensor.name, &Sensor::name) == 1 ? sensor.name : sensor.id;
}

} // namespace rigsight
