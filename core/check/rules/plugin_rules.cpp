// Rules about plugins that the target cannot load, or that are attached where they cannot work.

#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/plugins/control_plugins.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/porting/plugin_port.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

/// Whether a file for both simulators has something else that does this plugin's work in the target.
bool hasCounterpart(const Checker& checker, const PluginSite& site) {
    if (!servesBothSimulators(checker.world))
        return false;
    if (site.host == PluginHost::Sensor && checker.isSim())
        return site.holder->child("topic") != nullptr;
    const auto workOf = [](const PluginSite& each) {
        if (libraryOf(*each.element).find("_control") != std::string::npos)
            return std::string("control");
        return each.type ? each.type->family : "";
    };
    // A plugin outside a sensor and not in the table is assumed to have a counterpart.
    return (workOf(site).empty() && site.host != PluginHost::Sensor) ||
           std::ranges::any_of(checker.plugins, [&](const PluginSite& other) {
               return other.owner == site.owner && workOf(other) == workOf(site) &&
                      loadsIn(checker.target, other, checker.world);
           });
}

void checkSystemSpelling(Checker& checker, const Element& plugin, const Fix& port) {
    const Target& target = checker.target;
    Element respelled = plugin;
    respellSystem(respelled, target.release);
    if (respelled.attribute("name") != plugin.attribute("name") ||
        respelled.attribute("filename") != plugin.attribute("filename"))
        checker.report(Warning, plugin,
                       fmt::format("{} spells {} as {}, and {}", target.name, inQuotes(libraryOf(plugin)),
                                   inQuotes(respelled.attribute("filename")),
                                   target.release == Release::Fortress ? "only its late versions take both"
                                                                       : "warns of the old names"),
                       port);
}

void checkDialectOf(Checker& checker, const PluginSite& site) {
    const Element& plugin = *site.element;
    const Target& target = checker.target;
    const std::string library = inQuotes(libraryOf(plugin));
    const Fix port{fmt::format("Rewrite it for {}", target.name),
                   site.host == PluginHost::Sensor ? std::vector<Change>{{Change::Kind::Port, site.owner}}
                                                   : checker.changeAt(Change::Kind::Port, site, plugin)};
    const std::string system = gzSystemClassOf(plugin);
    const bool loads = loadsIn(target, site, checker.world);
    const size_t before = checker.problems.size();
    if (!system.empty() && checker.isSim()) {
        checkSystemSpelling(checker, plugin, port);
    } else if (isAnyOf(system, "Label Thermal")) {
        return; // Rigsight reads these in a file of any generation
    } else if (!loads && hasCounterpart(checker, site)) {
        checker.report(Note, plugin,
                       fmt::format("{} is for the other simulator that this file serves; {} logs that it "
                                   "cannot load it, and goes on",
                                   library, target.name));
    } else if (!loads) {
        Diagnostics ignored;
        const bool portable = site.host == PluginHost::Sensor
                                  ? site.type != nullptr || !system.empty()
                                  : !portPlugin(checker.world, site, target, {}, ignored).isUnsupported;
        checker.report(Error, plugin,
                       fmt::format("{} cannot load {}, so {}{}", target.name, library,
                                   site.type ? "its topics will not appear" : "it will do nothing",
                                   servesBothSimulators(checker.world)
                                       ? "; the file has plugins of both Gazebo Classic and Gazebo Sim, and "
                                         "no Gazebo loads both"
                                       : ""),
                       portable ? port : Fix());
    } else if (site.type && site.type->generation != target.generation) {
        checker.report(Warning, plugin,
                       fmt::format("the parameters of {} are spelled for ROS {}, so {} will ignore them and "
                                   "use its default topics and frame",
                                   library, site.type->generation == Generation::Ros1 ? 1 : 2, target.name),
                       port);
    }
    if (checker.problems.size() > before && site.host == PluginHost::Sensor)
        checker.problems.back().subject = site.owner;
}

void checkDialects(Checker& checker) {
    for (const PluginSite& site : checker.plugins)
        checkDialectOf(checker, site);
    const ControlPlugins* wanted = controlPluginsFor(checker.target);
    const bool isControlled = std::ranges::any_of(checker.plugins, [&](const PluginSite& site) {
        return controlPluginsOf(*site.element) && loadsIn(checker.target, site, checker.world);
    });
    for (const Tree& tree : isControlled ? std::span(checker.world.trees) : std::span<const Tree>())
        for (const Element* block : tree.root->childrenNamed("ros2_control"))
            if (const Element* hardware = findElement(*block, "hardware/plugin");
                hardware && controlPluginsOf(*hardware) &&
                !loadsIn(checker.target, *controlPluginsOf(*hardware)))
                checker.report(
                    Error, *hardware,
                    fmt::format(
                        "{} cannot load the hardware plugin {}, so no controller will move these joints",
                        checker.target.name, inQuotes(hardware->value.text)),
                    replaceValueFix(hardware->value, std::string(wanted->hardware)));
}

std::string_view placeNameOf(PluginHost host) {
    constexpr std::array names{"a sensor", "the model", "a link", "a visual", "the world"};
    return names.at(static_cast<size_t>(host));
}

void checkPluginPlaces(Checker& checker) {
    for (const PluginSite& site : checker.plugins) {
        if (!site.type || !loadsIn(checker.target, site, checker.world) || site.holder->implied)
            continue;
        const std::string library = inQuotes(libraryOf(*site.element));
        const std::string& sensorType = site.holder->attribute("type");
        const std::string_view accepted = sensorTypesFor(*site.type);
        if (site.host != site.type->host)
            checker.report(Error, *site.element,
                           fmt::format("{} must be attached to {}. Here it is attached to {}, so Gazebo will "
                                       "not start it and its topics will not appear",
                                       library, placeNameOf(site.type->host), placeNameOf(site.host)));
        else if (site.host == PluginHost::Sensor && !accepted.empty() && !isAnyOf(sensorType, accepted))
            checker.report(
                Error, site,
                fmt::format("{} needs a sensor of type {}. This one is {}, so its topics will not appear",
                            library, replaceAll(accepted, " ", " or "), inQuotes(sensorType)));
    }
}

} // namespace

std::vector<CheckRule> pluginRules() {
    return {{"plugin-dialect", "Plugin is for another Gazebo or ROS", {checkDialects}},
            {"plugin-misplaced", "Plugin is in the wrong place", {checkPluginPlaces}}};
}

} // namespace rigsight
