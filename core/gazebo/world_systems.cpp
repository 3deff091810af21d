#include "core/gazebo/world_systems.h"

#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/sdf_document.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_printer.h"

namespace rigsight {

std::vector<Element> worldSystems(const Target& target, const std::vector<std::string>& systems) {
    std::vector<std::string> names{"Physics", "UserCommands", "SceneBroadcaster"};
    const auto add = [&](const std::string& system) {
        if (!system.empty() && std::ranges::count(names, system) == 0)
            names.push_back(system);
    };
    for (const std::string& system : systems) {
        add(system == "DopplerVelocityLogSystem" ? "Sensors" : ""); // Sensors renders the DVL's beams
        add(system);
    }
    std::vector<Element> plugins;
    plugins.reserve(names.size());
    for (const std::string& name : names) {
        plugins.push_back(gzSystemElement(name, target.release));
        if (name == "Sensors")
            plugins.back().add("render_engine", "ogre2");
    }
    return plugins;
}

std::vector<Element> systemsToAdd(const Element& world, const Target& target, const std::string& system) {
    std::vector<Element> plugins = worldSystems(target, {system});
    if (std::ranges::any_of(world.children,
                            [](const Element& child) { return !gzSystemClassOf(child).empty(); }))
        std::erase_if(plugins, [&](const Element& plugin) { return !isGzSystem(plugin, system); });
    return plugins;
}

std::string worldSystemsDocument(const Target& target, const std::vector<std::string>& systems,
                                 const Georeference& gpsOrigin) {
    Element root = sdfRoot(target);
    Element& world = root.add(named("world", "default"));
    world.add(xmlComment(
        "Copy these into your world. Naming any system turns the default three off, so they are here too."));
    std::ranges::move(worldSystems(target, systems), std::back_inserter(world.children));
    if (std::ranges::count(systems, "NavSat") > 0) {
        world.add(xmlComment("A GPS reads only zeros in a world that does not state its origin on Earth."));
        world.add(sphericalCoordinatesElement(gpsOrigin));
    }
    return printXmlDocument(root);
}

Element sphericalCoordinatesElement(const Georeference& origin) {
    Element element{.name = "spherical_coordinates"};
    element.add("surface_model", "EARTH_WGS84");
    element.add("world_frame_orientation", "ENU");
    for (const auto& [tag, value] : {std::pair{"latitude_deg", origin.latitude / degree},
                                     {"longitude_deg", origin.longitude / degree},
                                     {"elevation", origin.elevation},
                                     {"heading_deg", origin.heading / degree}})
        element.add(tag, formatNumber(value, 12));
    return element;
}

} // namespace rigsight
