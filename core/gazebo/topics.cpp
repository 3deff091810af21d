#include "core/gazebo/topics.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/frame_ids.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/plugins/plugin_roles.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string under(const std::string& space, const std::string& name) {
    return absoluteTopic(name.starts_with('/') ? name : space + "/" + name);
}

bool isOn(const Element& plugin, const PluginType& type, std::string_view role) {
    return parseBool(type.valueIn(plugin, role)).value_or(true);
}

/// Returns the role that a plugin's topic has with this sensor and these settings, or an empty string if the
/// topic is not published. One ROS 2 plugin may serve several kinds of sensor.
std::string roleServed(const Element& plugin, const PluginType& type, const std::string& role,
                       const Element* sensor) {
    if (type.name == "ray_sensor") {
        const std::string output = type.valueIn(plugin, "output");
        for (const char* each : {"scan", "range", "old_points"})
            if (output == messageFor(each).ros)
                return each;
    }
    const bool ofDepth = role.starts_with("depth") || role == "points";
    if (type.generation == Generation::Ros2 && type.name == "camera" &&
        (role == "trigger" ? !isOn(plugin, type, "triggered")
                           : ofDepth && !(sensor && sensor->attribute("type") == "depth")))
        return "";
    if (role == "tf" && type.valueIn(plugin, "@tf").ends_with(unbridgedTfTopic))
        return "";
    return role == "odometry" && !isOn(plugin, type, "send_odom") ? "" : role;
}

std::string remapped(const Element& plugin, const std::string& name) {
    const auto resolve = [&](const std::string& text) {
        return under(textAt(plugin, "ros/namespace"),
                     text.starts_with('~') ? plugin.attribute("name") + "/" + text.substr(1) : text);
    };
    if (const Element* ros = plugin.child("ros"))
        for (const Element& rule : ros->children)
            for (const std::string_view word : splitWords(rule.value.text))
                if (const size_t sign = word.find(":=");
                    sign != std::string_view::npos &&
                    resolve(std::string(word.substr(0, sign))) == resolve(name))
                    return resolve(std::string(word.substr(sign + 2)));
    return resolve(name);
}

/// Returns each camera's topic prefix in a multicamera, ending in a slash. Other sensors get one empty
/// prefix.
std::vector<std::string> eyesOf(const Element* sensor, Generation generation) {
    if (!sensor || sensor->attribute("type") != "multicamera")
        return {""};
    std::vector<std::string> eyes;
    for (const Element* camera : sensor->childrenNamed("camera")) {
        const std::string& name = camera->attribute("name");
        if (generation == Generation::Ros2)
            eyes.push_back(name + "/");
        else if (name.find("left") != std::string::npos || name.find("right") != std::string::npos)
            eyes.emplace_back(name.find("left") == std::string::npos ? "right/" : "left/");
    }
    return eyes;
}

std::string cameraPrefixOf(const Element& plugin, const PluginType& type, const Element* sensor) {
    std::string camera = type.valueIn(plugin, "camera");
    if (camera.empty() && type.generation == Generation::Ros2 && type.name == "camera" && sensor)
        camera = sensor->attribute("name");
    return camera.empty() ? "" : camera + "/";
}

Topic pluginTopic(const Element& plugin, const PluginType& type, const std::string& role,
                  const std::string& name, const std::string& model) {
    Topic topic = topicFor(role, name);
    if (type.generation == Generation::Sim) {
        topic.gzName = absoluteTopic(replaceAll(name, "{}", model));
        topic.name = rosTopicOf(topic.gzName);
        if (role == "tf")
            topic.name = "/tf";
    } else if (type.generation == Generation::Ros2) {
        topic.name = remapped(plugin, name);
    } else {
        const Element* space = plugin.child(type.withRole("namespace")->param.key);
        const bool ofModel = space && space->value.text.empty() && type.family == "camera";
        topic.name = under(ofModel ? model : type.valueIn(plugin, "namespace"), name);
    }
    if (role == "contacts")
        topic.type = "gazebo_msgs/ContactsState";
    if (!topic.incoming)
        topic.frame = type.valueIn(plugin, role == "odometry" ? "odom_frame" : "frame");
    return topic;
}

GzForm gzFormOf(const std::string& type) {
    const SensorKind* kind = kindForType(type, false);
    return !kind || type == "ray" || type == "lidar" ? GzForm{} : kind->gz;
}

std::string defaultTopicOf(const World& world, const Sensor& sensor, const GzForm& form) {
    const std::map<std::string, std::string> suffixes{
        {"depth_camera", "/depth_image"},         {"rgbd_camera", ""},
        {"segmentation_camera", "/segmentation"}, {"boundingbox_camera", "/boundingbox"},
        {"force_torque", "/forcetorque"},         {"contact", "/contact"}};
    const Link& own = world.links[sensor.link];
    const Link& link = world.links[lumpedLinkOf(world, sensor.link)];
    return fmt::format(
        "/world/{}/model/{}/{}/sensor/{}{}", world.declared ? world.name : "default",
        replaceAll(world.models[own.model].id, "::", "/model/"),
        sensor.joint == none ? "link/" + link.name : "joint/" + world.joints[sensor.joint].name, sensor.name,
        suffixes.contains(form.type) ? suffixes.at(form.type) : "/" + form.topics.front().role);
}

std::vector<Topic> gzTopicsOf(const World& world, const Sensor& sensor, const Element& element,
                              const Target& target) {
    const GzForm form = gzFormOf(element.attribute("type"));
    if (form.topics.empty())
        return {};
    const std::string& stated = textAt(element, form.topicKey);
    // Gazebo replaces the spaces in a topic's name.
    const std::string base =
        absoluteTopic(replaceAll(stated.empty() ? defaultTopicOf(world, sensor, form) : stated, " ", "_"));
    std::vector<GzTopic> outputs = form.topics;
    if (parseBool(textAt(element, "camera/triggered")).value_or(false))
        outputs.push_back({"trigger", "/trigger"});
    std::vector<Topic> topics;
    for (const auto& [role, suffix] : outputs) {
        std::string name =
            suffix.starts_with("../") ? base.substr(0, base.rfind('/')) + suffix.substr(2) : base + suffix;
        if (const std::string& own =
                textAt(element, role == "info" ? "camera/camera_info_topic" : "camera/trigger_topic");
            !own.empty() && ((role == "info" && form.type == "camera") || role == "trigger"))
            name = absoluteTopic(own);
        Topic& topic = topics.emplace_back(topicFor(
            role == "boxes" && textAt(element, "camera/box_type") == "3d" ? "solid_boxes" : role, name));
        topic.gzName = name;
        topic.name = rosTopicOf(name);
        if (role == "trigger") {
            topic.type = "std_msgs/Bool";
            continue;
        }
        const bool unstamped =
            role != "info" && (form.type == "boundingbox_camera" || form.type == "wideanglecamera");
        topic.frame = unstamped ? "" : frameIdOf(element, target);
        if (topic.frame.empty())
            topic.frame = replaceAll(world.gazeboIdOf(sensor), "::", "/");
    }
    return topics;
}

std::vector<Topic> withStoredRosNames(std::vector<Topic> topics, const Element& sensor) {
    const Element* stored = sensor.child(rosNamesTag);
    if (!stored || absoluteTopic(stored->attribute("gz_topic")) != absoluteTopic(sensor.childText("topic")))
        return topics;
    if (const auto info = std::ranges::find(topics, "info", &Topic::role);
        info != topics.end() && stored->findAttribute("depth_info")) // both images have one lens
        topics.insert(topics.end(), *info)->role = "depth_info";
    for (Topic& topic : topics)
        if (const std::string name = rosTopicOf(stored->attribute(topic.role)); !name.empty())
            std::tie(topic.name, topic.hasStoredName) = std::pair(name, true);
    return topics;
}

} // namespace

TopicNames namesOf(const std::vector<Topic>& topics) {
    TopicNames names;
    for (const Topic& topic : topics)
        names[topic.role] = topic.name;
    return names;
}

Topic topicFor(const std::string& role, const std::string& name) {
    const Message& message = messageFor(role.substr(role.rfind('/') + 1));
    return {.role = role,
            .name = name,
            .type = std::string(message.ros),
            .gzType = std::string(message.gz),
            .incoming = message.incoming};
}

std::string absoluteTopic(std::string_view name) {
    std::string whole;
    for (const std::string_view part : split(name, '/'))
        if (!part.empty())
            whole.append("/").append(part);
    return whole;
}

std::string unmappedTopicOf(const Element& plugin, const PluginType& type, const std::string& role,
                            const Element* sensor) {
    const size_t leaf = role.rfind('/') + 1;
    const std::string own =
        type.valueIn(plugin, type.name == "ray_sensor" ? "@points" : "@" + role.substr(leaf));
    return own.starts_with('/') ? own : cameraPrefixOf(plugin, type, sensor) + role.substr(0, leaf) + own;
}

std::vector<Topic> topicsOfPlugin(const Element& plugin, const PluginType& type, const std::string& model,
                                  const Element* sensor) {
    std::vector<Topic> topics;
    for (const std::string& eye : eyesOf(sensor, type.generation))
        for (const PluginParam& row : type.params)
            if (const std::string role =
                    row.isTopic() ? roleServed(plugin, type, row.role.substr(1), sensor) : "";
                !role.empty() && !type.valueIn(plugin, row.role).empty())
                topics.push_back(pluginTopic(plugin, type, eye + role,
                                             unmappedTopicOf(plugin, type, eye + role, sensor), model));
    return topics;
}

std::vector<Topic> topicsOf(const World& world, const Sensor& sensor, const Target& target) {
    return topicsOf(world, sensor, *sensor.element, target);
}

std::vector<Topic> topicsOf(const World& world, const Sensor& sensor, const Element& element,
                            const Target& target) {
    if (sensor.link == none)
        return {};
    if (target.generation == Generation::Sim && !sensor.isPlugin())
        return withStoredRosNames(gzTopicsOf(world, sensor, element, target), element);
    const Link& link = world.links[sensor.link];
    std::vector<Topic> topics;
    for (const Element* plugin : sensor.isPlugin() ? std::vector{&element} : element.childrenNamed("plugin"))
        if (const PluginType* type = pluginTypeOf(*plugin, target.generation);
            type && type->generation == target.generation)
            std::ranges::move(topicsOfPlugin(*plugin, *type, world.models[link.model].name, &element),
                              std::back_inserter(topics));
    for (Topic& topic : topics)
        if (topic.frame.empty() && !topic.incoming && target.generation == Generation::Ros2)
            topic.frame = world.links[lumpedLinkOf(world, sensor.link)].name;
    return topics;
}

TopicNames defaultRosNamesOf(const World& world, const Sensor& sensor) {
    TopicNames names;
    const SensorKind& kind = kindOf(sensor);
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const Config config(kind, sensor.settings, repeat);
        const std::string eye =
            sensor.kind == "multicamera" ? rosNameOf(config.text("camera/@name")) + "/" : "";
        for (const GzTopic& topic :
             eye.empty() ? kind.gz.topics : std::vector<GzTopic>{{"image", ""}, {"info", ""}}) {
            const bool solid = topic.role == "boxes" && config.text("camera/box_type") == "3d";
            const std::string role = solid ? "solid_boxes" : topic.role;
            names[eye + role] =
                fmt::format("/{}/{}{}", rosNameOf(world.shortName(sensor)), eye, defaultTopicLeafOf(role));
        }
    }
    return names;
}

void storeRosNames(const World& world, const Sensor& sensor, Element& element, const Target& target,
                   const TopicNames& names, bool keepsCloudName) {
    Element stored{.name = std::string(rosNamesTag)};
    stored.set("xmlns:rigsight", std::string(ownNamespace)).set("gz_topic", element.childText("topic"));
    const TopicNames gazebos = namesOf(gzTopicsOf(world, sensor, element, target));
    for (const auto& [role, name] : names)
        if (gazebos.contains(role)
                ? rosTopicOf(name) != gazebos.at(role) ||
                      (keepsCloudName && role == "points" && gazebos.contains("depth"))
                : role == "depth_info" && name != (names.contains("info") ? names : gazebos).at("info"))
            stored.set(role, name.substr(1));
    const auto old = std::ranges::find(element.children, rosNamesTag, &Element::name);
    const auto lacks = [&](const Attribute& attribute) {
        return absoluteTopic(old->attribute(attribute.name)) != absoluteTopic(attribute.value.text);
    };
    if (old != element.children.end()) {
        if (old->attributes.size() == stored.attributes.size() &&
            std::ranges::none_of(stored.attributes, lacks))
            return;
        element.children.erase(old);
    }
    if (stored.attributes.size() > 2)
        element.add(std::move(stored));
}

std::string systemForType(const std::string& type) {
    const GzForm form = gzFormOf(type);
    return form.type.empty() ? "" : form.system;
}

} // namespace rigsight
