#include "core/formats/gz_systems.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// `ThermalSensor` gives `-thermal-sensor-system`.
std::string fileSuffixOf(std::string_view systemClass) {
    if (systemClass == "ForceTorque")
        return "-forcetorque-system";
    std::string suffix;
    for (const char c : systemClass)
        suffix.append(c >= 'A' && c <= 'Z' ? "-" : "") += c;
    return toLower(suffix) + "-system";
}

} // namespace

bool isGzSystem(const Element& element, std::string_view systemClass) {
    return element.name == "plugin" &&
           (element.attribute("name").ends_with(fmt::format("::{}", systemClass)) ||
            element.attribute("filename").find(fileSuffixOf(systemClass)) != std::string::npos);
}

const Element* findGzSystem(const Element& parent, std::string_view systemClass) {
    const auto found =
        std::ranges::find_if(parent.children, [&](const Element& e) { return isGzSystem(e, systemClass); });
    return found == parent.children.end() ? nullptr : &*found;
}

Element gzSystemElement(std::string_view systemClass) {
    Element plugin{.name = "plugin"};
    plugin.set("filename", "gz-sim" + fileSuffixOf(systemClass))
        .set("name", fmt::format("gz::sim::systems::{}", systemClass));
    return plugin;
}

Element ignitionSystemElement(std::string_view systemClass) {
    Element plugin{.name = "plugin"};
    plugin.set("filename", "ignition-gazebo" + fileSuffixOf(systemClass))
        .set("name", fmt::format("ignition::gazebo::systems::{}", systemClass));
    return plugin;
}

bool isClassicPlugin(const Element& element) {
    return element.name == "plugin" && element.attribute("filename").find("gazebo_ros") != std::string::npos;
}

} // namespace rigsight
