#include "core/document/side_effects.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

bool sameTag(const Element& a, const Element& b) {
    const auto sameAttribute = [](const Attribute& x, const Attribute& y) {
        return x.name == y.name && x.value.text == y.value.text;
    };
    return a.name == b.name && a.value.text == b.value.text &&
           std::ranges::equal(a.attributes, b.attributes, sameAttribute);
}

bool sameXml(const Element& a, const Element& b) {
    return sameTag(a, b) && std::ranges::equal(a.children, b.children, sameXml);
}

/// Names each place that differs by the nearest element around it that has a name.
void addDifferences(const Element& a, const Element& b, std::string around, bool skipSensors,
                    std::set<std::string>& places) {
    if (skipSensors && a.name == "sensor" && b.name == "sensor")
        return;
    if (const std::string& name = a.attribute("name"); !name.empty() && skipSensors)
        around = fmt::format("the {} {}", a.name, inQuotes(name));
    if (!sameTag(a, b) || a.children.size() != b.children.size()) {
        places.insert(a.findAttribute("name") && skipSensors ? around
                                                             : fmt::format("<{}> in {}", a.name, around));
        return;
    }
    for (size_t i = 0; i < a.children.size(); ++i)
        addDifferences(a.children[i], b.children[i], around, skipSensors, places);
}

Element restOf(Element sensor, const ElementPath& path) {
    dropValue(sensor, path);
    std::erase_if(sensor.children, [](const Element& child) { return child.name == "plugin"; });
    return sensor;
}

} // namespace

std::vector<std::string> sideEffects(const World& before, const World& after, const std::string& subjectId,
                                     const ElementPath& path) {
    std::set<std::string> places;
    for (const Sensor& sensor : before.sensors) {
        const Sensor* now = after.findSensor(sensor.id);
        if (!now || (sensor.id != subjectId && !sameXml(*sensor.element, *now->element)))
            places.insert(sensor.id);
        else if (sensor.id == subjectId && path.findValue(*sensor.element) && path.findValue(*now->element))
            addDifferences(restOf(*sensor.element, path), restOf(*now->element, path), "this sensor", false,
                           places);
    }
    for (size_t i = 0; i < std::min(before.expansions.size(), after.expansions.size()); ++i)
        addDifferences(*before.expansions[i], *after.expansions[i], "the file", true, places);
    return {places.begin(), places.end()};
}

} // namespace rigsight
