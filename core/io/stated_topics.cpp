#include "core/io/stated_topics.h"

#include "core/gazebo/frame_ids.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/plugins/plugin_writer.h"
#include "core/io/model_format.h"
#include "core/model/world.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"
#include "core/text/xml/element.h"

namespace rigsight {

const Target& targetOf(const World& world) {
    const Target* own = findTarget(world.target);
    return own ? *own : targets().front();
}

int robotOf(const World& world) {
    for (const auto& [model, topic] : topicsOfModels(world))
        if (topic.incoming && topic.role == "command")
            return model;
    std::map<int, int> joints;
    for (const Sensor& sensor : world.sensors)
        if (sensor.link != none)
            joints.try_emplace(world.outermost(world.links[sensor.link].model));
    for (const Joint& joint : world.joints)
        if (joint.model != none && joint.moves() && joints.contains(world.outermost(joint.model)))
            ++joints[world.outermost(joint.model)];
    return joints.empty()
               ? none
               : std::ranges::max_element(joints, {}, [](const auto& entry) { return entry.second; })->first;
}

std::vector<Topic> statedTopicsOf(const World& world, const Sensor& sensor) {
    const Target* target = findTarget(world.target);
    if (!sensor.element || !target)
        return {};
    if (auto topics = world.convertedFrom && world.convertedFrom->sensorTopics
                          ? world.convertedFrom->sensorTopics(world, sensor)
                          : std::nullopt)
        return std::move(*topics);
    if (const std::string& topic = sensor.element->childText("topic");
        kindOf(sensor).isCustom() && !topic.empty())
        return {{.role = "own", .name = absoluteTopic(topic)}};
    if (const auto site = sensor.tree == none ? std::nullopt : modelPluginOf(world, sensor)) {
        if (const auto stream =
                site->type->family == "realsense" ? realSenseStreamOf(*site, sensor) : std::nullopt) {
            std::vector<Topic> topics;
            for (const auto& [role, name] : stream->topics)
                topics.emplace_back(topicFor(role, name)).frame = stream->frame;
            return topics;
        }
        return topicsOfPlugin(*site->element, *site->type, world.models[site->model].name);
    }
    // A sensor with no plugin of its own is named by its <topic>, as in an export. This also applies to
    // hector's plugins.
    if (target->dialect == Dialect::Classic && !sensor.isPlugin() && !pluginOf(sensor) &&
        !sensor.element->childText("topic").empty())
        target = findTarget("ionic");
    // A sensor's own plugin names its topics, even in a world that is written for another generation.
    const Element* plugin = sensor.isPlugin() ? sensor.element.get() : pluginOf(sensor);
    if (const PluginType* type = plugin ? pluginTypeOf(*plugin, target->generation) : nullptr;
        type && type->generation != target->generation)
        target = &*std::ranges::find(targets(), type->generation, &Target::generation);
    return topicsOf(world, sensor, *target);
}

std::string statedFrameOf(const World& world, const Sensor& sensor) {
    std::string frame = sensor.element ? anyFrameIdOf(*sensor.element) : "";
    // If a ROS 2 plugin names no frame, the frame in its topics is only Gazebo Classic's default, so it is
    // ignored.
    const Element* plugin = sensor.element && !sensor.isPlugin() ? pluginOf(sensor) : nullptr;
    const PluginType* type = plugin ? pluginTypeOf(*plugin, generationOf(world)) : nullptr;
    if (!type || !type->valueIn(*plugin, "frame").empty())
        for (const Topic& topic : statedTopicsOf(world, sensor))
            if (frame.empty() && topic.gzName.empty())
                frame = topic.frame;
    return frame.substr(frame.starts_with('/') ? 1 : 0);
}

TopicNames rosNamesOf(const World& world, const Sensor& sensor) {
    std::vector<Topic> topics = statedTopicsOf(world, sensor);
    std::erase_if(topics, [](const Topic& topic) { return topic.name.starts_with("/world/"); });
    return topics.empty() ? defaultRosNamesOf(world, sensor) : namesOf(topics);
}

std::vector<std::pair<int, Topic>> topicsOfModels(const World& world) {
    if (world.convertedFrom && world.convertedFrom->modelTopics)
        return world.convertedFrom->modelTopics(world);
    std::vector<std::pair<int, Topic>> topics;
    for (const PluginSite& site : pluginSitesOf(world))
        if (site.type && site.model != none && site.host == PluginHost::Model)
            for (Topic& topic : topicsOfPlugin(*site.element, *site.type, world.models[site.model].name))
                topics.emplace_back(site.model, std::move(topic));
    return topics;
}

} // namespace rigsight
