#include "core/io/plugin_sensor_reader.h"

#include "core/base/text.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/gazebo/topics.h"
#include "core/io/reader.h"
#include "core/io/sdf/sdf_parts.h"
#include "core/io/sensor_reader.h"
#include "core/model/world.h"
#include "core/sensors/noise/gps_noise.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

void readPosePlugin(Reader& reader, const Element& plugin, int model, int tree) {
    World& world = reader.world();
    const bool wholeModel = isGzSystem(plugin, "OdometryPublisher");
    if (!wholeModel &&
        (plugin.name != "plugin" || plugin.attribute("filename").find("gazebo_ros_p3d") == std::string::npos))
        return;
    const std::string body = plugin.childText("bodyName") + plugin.childText("body_name");
    const auto link = std::ranges::find_if(world.links, [&](const Link& own) {
        return wholeModel ? own.model == model : own.id == world.models[model].id + "::" + body;
    });
    if (link == world.links.end())
        return reader.warning(
            plugin, "frame-unknown",
            fmt::format("this plugin gives no pose, because the model has no link {}", inQuotes(body)));

    // The plugin must not take the name of a real sensor, since sensors are looked up by name.
    const std::string stem =
        wholeModel || plugin.attribute("name").empty() ? "odometry" : plugin.attribute("name");
    std::string name = stem;
    for (int number = 2; std::ranges::count(world.sensors, name, &Sensor::name) > 0; ++number)
        name = fmt::format("{}_{}", stem, number);
    Sensor sensor{.name = name,
                  .id = link->id + "::" + name,
                  .type = "p3d",
                  .kind = "p3d",
                  .link = static_cast<int>(link - world.links.begin()),
                  .linkFromMount = wholeModel ? link->modelFromLink.inverse() : Pose::Identity(),
                  .element = reader.keep(plugin),
                  .written = reader.keep(plugin),
                  .where = reader.at(plugin),
                  .tree = tree};
    readSettings(reader, sensor);
    world.sensors.push_back(std::move(sensor));
}

} // namespace

void readPosePlugins(Reader& reader) {
    const World& world = reader.world();
    for (int index = 0; std::cmp_less(index, world.models.size()); ++index) {
        const Model& model = world.models[index];
        const auto readIn = [&](const Element& holder, int tree) {
            for (const Element& child : holder.children)
                readPosePlugin(reader, child, index, tree);
        };
        readIn(*model.element, model.tree);
        for (const Element* block : model.element->childrenNamed("gazebo"))
            readIn(*block, model.tree);
        if (const Tree& tree = world.trees[model.tree]; tree.include && tree.model == index && !tree.merged)
            readIn(*tree.include, tree.parent);
    }
}

void readStoredGpsOrigins(Reader& reader) {
    World& world = reader.world();
    if (const Element* around = worldElementOf(world); around && around->child("spherical_coordinates"))
        return;
    for (Sensor& sensor : world.sensors)
        if (const Element* stored = sensor.element ? sensor.element->child(storedGpsOriginTag) : nullptr)
            sensor.gpsOrigin = readGeoreference(reader, stored);
}

void readPluginSensors(Reader& reader) {
    World& world = reader.world();
    for (const PluginSite& site : pluginSitesOf(world)) {
        // The `imu` plugin of gazebo_plugins is skipped, since files pair it with a <sensor>.
        if (!site.type || site.type->name == "imu" || site.type->host != PluginHost::Model ||
            site.host != PluginHost::Model)
            continue;
        const std::string type = sensorTypeForFamily(site.type->family);
        const int link = linkReadBy(world, site);
        if (type.empty() || link == none)
            continue;
        const std::string& name = site.element->attribute("name");
        Element element = named("sensor", name.empty() ? type : name).set("type", type);
        element.span = site.element->span;
        if (site.type->withRole("rate"))
            element.add("update_rate", site.type->valueIn(*site.element, "rate"));
        element.add("topic", topicsOfPlugin(*site.element, *site.type, "").front().name);
        if (const std::string frame = site.type->valueIn(*site.element, "frame"); !frame.empty())
            element.add("frame_id", frame);
        // GPS noise is written in degrees, because a small value in metres would be read as degrees.
        addPluginNoise(element, site, "navsat", metresPerDegree);
        Sensor sensor = readSensor(reader, reader.hold(std::move(element)), world.links[link].id, none);
        sensor.link = link;
        if (site.type->name == "hector_gps")
            sensor.gpsOrigin = georeferenceOfHectorGps(*site.element, world.environment.georeference);
        world.sensors.push_back(std::move(sensor));
    }
}

} // namespace rigsight
