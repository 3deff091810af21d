#include "core/sensors/plugin_settings.h"

#include "core/base/numbers.h"
#include "core/source/element.h"
#include "core/world/world.h"

namespace rigsight {

const Element* pluginOf(const Sensor& sensor, std::string_view part) {
    if (sensor.element)
        for (const Element* plugin : sensor.element->childrenNamed("plugin"))
            if (plugin->attribute("filename").find(part) != std::string::npos)
                return plugin;
    return nullptr;
}

double numberIn(const Element* plugin, std::initializer_list<std::string_view> tags, double fallback) {
    for (const std::string_view tag : tags)
        if (const auto number = plugin ? parseNumber(plugin->childText(tag)) : std::nullopt)
            return *number;
    return fallback;
}

} // namespace rigsight
