// The steps of `portSensor` for Gazebo Classic: writing the ROS plugin and matching it to the lens.

#include "core/base/numbers.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/porting/sensor_plugins.h"
#include "core/porting/sensor_port.h"
#include "core/sensors/camera_view.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

void addClassicPlugin(SensorPort& port, const std::string& stem, PortedSensor& ported) {
    const bool fromModel = port.wiring.type && port.wiring.type->host == PluginHost::Model;
    // A new camera gets the names that Gazebo Classic's users expect.
    PluginDraft draft{port.wiring.type && !fromModel ? identifierFor(port.wiring.plugin->attribute("name"))
                                                     : stem + "_controller",
                      {},
                      port.wiring.type || port.porting != Porting::Completion || !hasLens(port.kind)
                          ? port.wiring.topics
                          : TopicNames(),
                      port.world.models[port.world.links[port.sensor.link].model].name,
                      &port.element};
    if (port.world.findSensor(port.sensor.id)->kind == "sonar")
        draft.topics = {{"range", "/" + stem}};
    const PluginType* type =
        pluginTypeFor(port.sensor, port.element.attribute("type"), draft.topics, port.target.generation);
    if (!type || (type->host == PluginHost::Model && port.sensor.joint == none))
        return port.warnOfCaveat(
            fmt::format("{} has no ROS plugin for this {} sensor, so only Gazebo's own topic carries it",
                        port.target.name, port.sensor.type));
    if (type->host == PluginHost::Model && fromModel && port.porting != Porting::Snippet)
        return; // the model's plugin is ported separately
    if (port.wiring.type) {
        draft.values = valuesOf(*port.wiring.plugin, *port.wiring.type);
        std::set<std::string> kept = rolesOf(*type);
        // The robot already runs in the target, which ignored this baseline, and a single camera needs none.
        if (generationOf(port.world) == port.target.generation && port.sensor.repeats == 1) {
            draft.values.erase("baseline");
            kept.erase("baseline");
        }
        kept.insert({"rate", "output", "auto_distortion", "triggered"});
        if (!fromModel)
            port.noteLostSettingsBut(kept);
    }
    if (port.sensor.repeats > 1 && port.target.generation == Generation::Ros2)
        port.warnOfCaveat("the ROS 2 plugin gives both cameras one baseline, so one of their P matrices is "
                          "wrong; the nearest is two cameras");
    if (type->name == "velodyne_laser" && port.porting != Porting::Completion)
        port.notes.note(port.sensor.where, "export-caveat",
                        "its cloud needs the package velodyne_gazebo_plugins");
    completePlugin(draft, *type, port.sensor, stem);
    if (type->host == PluginHost::Sensor) {
        putRole(draft.values, "frame", port.wiring.frame);
        port.element.add(writePlugin(*type, draft, port.target));
        return;
    }
    putRole(draft.values, "joint", port.world.joints[port.sensor.joint].name);
    draft.values.erase("frame");
    ported.topics = topicsOfPlugin(ported.modelPlugins.emplace_back(writePlugin(*type, draft, port.target)),
                                   *type, draft.model);
}

void matchPluginToLens(SensorPort& port) {
    for (Element& plugin : port.element.children)
        if (const PluginType* type = pluginTypeOf(plugin, port.target.generation);
            type && type->family == "camera")
            for (const auto& [role, text] : lensValuesOf(port.sensor, port.target.generation))
                if (const std::string& key = type->withRole(role)->param.key;
                    parseNumber(plugin.childText(key)).value_or(0) != parseNumber(text))
                    putValue(plugin, pathOf(key), text);
    if (const Calibration lens = lensOf(port.config)->calibration(); std::abs(lens.fy / lens.fx - 1) > 1e-6)
        port.warnOfCaveat("the ROS plugin has one focal length, so its camera info gives fx for fy too");
}

} // namespace

void finishForClassic(SensorPort& port, const std::string& stem, bool samePlugin, PortedSensor& ported) {
    const bool unwiredOnPurpose = port.porting == Porting::Migration && !port.wiring.type &&
                                  generationOf(port.world) != Generation::Sim;
    if (unwiredOnPurpose || (samePlugin && port.porting == Porting::Migration))
        return;
    for (const char* path : {"topic", "contact/topic", "camera/camera_info_topic", "enable_metrics"})
        port.drop(path);
    if (!port.config.flag("always_on"))
        port.put("always_on", "true");
    if (!port.kind.classic.imageFormat.empty())
        port.put("camera/image/format", port.kind.classic.imageFormat);
    if (!samePlugin)
        addClassicPlugin(port, stem, ported);
    else if (port.wiring.type->host == PluginHost::Model && port.porting == Porting::Snippet &&
             port.wiring.type->family == "ft_sensor")
        ported.modelPlugins.push_back(*port.wiring.plugin);
    writeFrameId(port);
    if (hasLens(port.kind) && (port.porting != Porting::Migration || !port.wiring.type))
        matchPluginToLens(port);
}

} // namespace rigsight
