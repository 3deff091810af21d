#include "core/formats/pose_plugins.h"

#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/reader.h"
#include "core/formats/sensor_reader.h"
#include "core/formats/sensor_writer.h"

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

    // It must not take a name by which a real sensor is asked for.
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

} // namespace rigsight
