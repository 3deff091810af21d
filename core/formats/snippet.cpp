#include "core/formats/snippet.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/sensor_writer.h"
#include "core/sensors/kinds.h"
#include "core/source/xml_printer.h"
#include "core/source/yaml_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Element named(std::string tag, std::string name) {
    Element element{.name = std::move(tag)};
    element.set("name", std::move(name));
    return element;
}

Element sdfRoot(const Target& target) {
    Element root{.name = "sdf"};
    root.set("version", std::string(target.sdfVersion));
    return root;
}

/// Declares, on the element itself, each prefix that it uses: the file's root is left behind.
void declarePrefixes(const Element& element, Element& top) {
    const auto declare = [&](const std::string& name) {
        const std::string prefix = name.substr(0, name.find(':'));
        if (prefix != name && !prefix.starts_with("xml") && !element.findAttribute("xmlns:" + prefix) &&
            !top.findAttribute("xmlns:" + prefix))
            top.set("xmlns:" + prefix, prefix == "gz" ? "http://gazebosim.org/schema" : "urn:" + prefix);
    };
    declare(element.name);
    for (const Attribute& attribute : std::vector(element.attributes))
        declare(attribute.name);
    for (const Element& child : element.children)
        declarePrefixes(child, top);
}

/// Only a sensor that measures a joint is written in one.
bool isOnJoint(const Sensor& sensor) {
    return kindOf(sensor).classic.pluginOnModel;
}

std::vector<Element> urdfParts(const World& world, const Sensor& sensor, const SensorNames& names,
                               Element element) {
    std::vector<Element> parts;
    const auto isOptical = [&](const Link& link) { return link.name == names.opticalFrame; };
    if (!names.opticalFrame.empty() && std::ranges::none_of(world.links, isOptical)) {
        const auto pose = xyzRpyOf(linkFromSensorOf(sensor) * sensorFromOptical());
        Element joint = named("joint", names.opticalFrame + "_joint");
        joint.set("type", "fixed");
        joint.add("parent").set("link", names.link);
        joint.add("child").set("link", names.opticalFrame);
        joint.add("origin")
            .set("xyz", formatNumbers(std::span(pose).first(3), 9))
            .set("rpy", formatNumbers(std::span(pose).last(3), 9));
        parts = {named("link", names.opticalFrame), std::move(joint)};
    }
    Element block{.name = "gazebo"};
    block.set("reference", isOnJoint(sensor) ? names.joint : names.link).add(std::move(element));
    if (isOnJoint(sensor)) {
        block.add("provideFeedback", "true");
        if (world.joints[sensor.joint].type == Joint::Type::Fixed)
            block.add("preserveFixedJoint", "true");
    }
    parts.push_back(std::move(block));
    return parts;
}

/// Gazebo drops a URDF link that has no mass, and its sensors with it.
Element standInLink(const std::string& name) {
    Element link = named("link", name);
    Element& inertial = link.add("inertial");
    inertial.add("mass").set("value", "0.1");
    Element& inertia = inertial.add("inertia");
    for (const std::string_view entry : {"ixx", "ixy", "ixz", "iyy", "iyz", "izz"})
        inertia.set(entry, entry[1] == entry[2] ? "0.0001" : "0");
    return link;
}

/// What a snippet is pasted beside, so that the file is whole: its link and, if it needs one, its joint.
std::vector<Element> standInsFor(const Sensor& sensor, const SensorNames& names, SnippetFormat format) {
    const bool urdf = format == SnippetFormat::Urdf;
    const auto link = [&](const std::string& name) { return urdf ? standInLink(name) : named("link", name); };
    if (!isOnJoint(sensor))
        return {link(names.link)};
    const std::string parent = names.link + "_parent";
    Element joint = named("joint", names.joint);
    joint.set("type", urdf ? "continuous" : "fixed");
    for (const auto& [end, name] : {std::pair{"parent", parent}, {"child", names.link}})
        if (urdf)
            joint.add(end).set("link", name);
        else
            joint.add(end, name);
    return {link(parent), link(names.link), joint};
}

/// The sensor's topics in Gazebo Sim, each with its whole name in `suffix`.
std::vector<GzTopic> gzTopicsOf(const Sensor& sensor, const SensorNames& names) {
    const SensorKind& kind = kindOf(sensor);
    const auto absolute = [](const std::string& topic) {
        return topic.starts_with('/') ? topic : "/" + topic;
    };
    const std::string base = absolute(names.topic);
    const Element* infoTopic = findElement(*sensor.element, "camera/camera_info_topic");
    std::vector<GzTopic> topics = kind.gz.topics(Config(kind, sensor.settings));
    for (GzTopic& topic : topics) {
        if (infoTopic && !infoTopic->value.text.empty() && topic.suffix.ends_with("camera_info"))
            topic.suffix = absolute(infoTopic->value.text);
        else
            topic.suffix = topic.suffix.starts_with("../")
                               ? base.substr(0, base.rfind('/')) + topic.suffix.substr(2)
                               : base + topic.suffix;
    }
    return topics;
}

void warnOfCollisions(const World& world, const Sensor& sensor, const std::vector<GzTopic>& topics,
                      const Target& target, Diagnostics& notes) {
    for (const Sensor& other : world.sensors)
        if (&other != &sensor && canWrite(other, target))
            for (const GzTopic& theirs : gzTopicsOf(other, namesFor(world, other)))
                if (std::ranges::count(topics, theirs.suffix, &GzTopic::suffix) > 0)
                    notes.warning(sensor.where, "topic-collision",
                                  fmt::format("{} also publishes on {}; give each sensor a topic with its "
                                              "own prefix, such as left/image",
                                              inQuotes(world.shortName(other)), inQuotes(theirs.suffix)));
}

} // namespace

std::vector<std::string> gzTopicNamesOf(const World& world, const Sensor& sensor) {
    std::vector<std::string> names;
    for (const GzTopic& topic : gzTopicsOf(sensor, namesFor(world, sensor)))
        names.push_back(topic.suffix);
    return names;
}

Snippet makeSnippet(const World& world, const Sensor& sensor, const Target& target, SnippetFormat format) {
    if (!canWrite(sensor, target))
        throw Failure(sensor.where, "export-unsupported", whyNotWritable(sensor, target));
    Snippet snippet;
    const SensorNames names = namesFor(world, sensor);
    Element element = writeSensor(sensor, names, target, snippet.notes);
    declarePrefixes(element, element);
    if (target.dialect == Dialect::Gz) {
        const std::vector<GzTopic> topics = gzTopicsOf(sensor, names);
        warnOfCollisions(world, sensor, topics, target, snippet.notes);
        for (const GzTopic& topic : topics)
            snippet.bridge += fmt::format(
                "- topic_name: {}\n  ros_type_name: {}\n  gz_type_name: {}\n  direction: GZ_TO_ROS\n",
                yamlQuoted(topic.suffix), topic.rosType, topic.gzType);
    }

    std::vector<Element> parts;
    for (const Diagnostic& note : snippet.notes)
        parts.push_back(xmlComment(note.message));
    const std::string& modelName = world.models[world.links[sensor.link].model].name;
    std::vector<Element> modelPlugins;
    if (target.dialect == Dialect::Classic && isOnJoint(sensor))
        modelPlugins.push_back(classicPluginFor(sensor, names));
    Element model = named(format == SnippetFormat::Sdf ? "model" : "robot", modelName);
    model.children = standInsFor(sensor, names, format);
    Element root;
    if (format == SnippetFormat::Sdf) {
        parts.push_back(std::move(element));
        Element& home = model.children.back();
        snippet.home = home.name;
        home.add(xmlComment("Copy what follows into your " + home.name + "."));
        home.children.insert(home.children.end(), parts.begin(), parts.end());
        for (const Element& plugin : modelPlugins)
            for (const Element& part : {xmlComment("This goes into the model itself."), plugin})
                parts.push_back(model.add(part));
        root = sdfRoot(target);
        root.add(std::move(model));
    } else {
        std::ranges::move(urdfParts(world, sensor, names, std::move(element)), std::back_inserter(parts));
        if (!modelPlugins.empty())
            parts.push_back({.name = "gazebo", .children = modelPlugins});
        snippet.home = "robot";
        root = std::move(model);
        root.add(xmlComment("What is above stands in for your own. Copy what follows into your <robot>."));
        root.children.insert(root.children.end(), parts.begin(), parts.end());
    }
    for (const Element& part : parts)
        snippet.fragment += printXml(part) + "\n";
    snippet.document = printXmlDocument(root);
    return snippet;
}

std::string worldSystemsDocument(const Target& target, const std::vector<const Sensor*>& sensors) {
    Element root = sdfRoot(target);
    Element& world = root.add(named("world", "default"));
    world.add(xmlComment(
        "Copy these into your world. Naming any system turns the default three off, so they are here too."));
    for (const char* system : {"Physics", "UserCommands", "SceneBroadcaster"})
        world.add(gzSystemElement(system));
    for (const Sensor* sensor : sensors) {
        const std::string& system = kindOf(*sensor).gz.system;
        if (findGzSystem(world, system))
            continue;
        Element& plugin = world.add(gzSystemElement(system));
        if (system == "Sensors")
            plugin.add("render_engine", "ogre2");
    }
    return printXmlDocument(root);
}

std::vector<FileContent> exportFiles(const World& world, const std::vector<const Sensor*>& sensors,
                                     const Target& target, SnippetFormat format, Diagnostics& notes) {
    std::vector<FileContent> files;
    std::string bridge;
    UniqueFileNames stems({"world_systems"});
    for (const Sensor* sensor : sensors) {
        Snippet snippet = makeSnippet(world, *sensor, target, format);
        files.push_back(
            {stems.take(world.shortName(*sensor)) + (format == SnippetFormat::Sdf ? ".sdf" : ".urdf"),
             std::move(snippet.document)});
        bridge += snippet.bridge;
        notes.add(snippet.notes);
    }
    if (!bridge.empty()) {
        files.push_back({"bridge.yaml", bridge});
        files.push_back({"world_systems.sdf", worldSystemsDocument(target, sensors)});
    }
    return files;
}

void writeExport(std::vector<FileContent> files, const fs::path& folder, bool overwrite) {
    for (FileContent& file : files) {
        file.path = folder / file.path;
        if (!overwrite && isFile(file.path) && readFile(file.path) != file.bytes)
            throw Failure({file.path.string()}, "file-exists",
                          "the file exists with other content; nothing was written");
    }
    createFolder(folder);
    replaceFiles(files);
}

} // namespace rigsight
