#include "core/export/snippet.h"

#include "core/base/text.h"
#include "core/export/sensor_macro.h"
#include "core/gazebo/frame_ids.h"
#include "core/gazebo/sdf_document.h"
#include "core/gazebo/topics.h"
#include "core/io/model_frames.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/porting/plugin_port.h"
#include "core/porting/sensor_writer.h"
#include "core/sensors/kinds.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Only a sensor that measures a joint is written in one.
bool isOnJoint(const Sensor& sensor) {
    return sensor.kind == "force_torque";
}

/// Returns a placeholder link with a small mass, because Gazebo drops a massless URDF link and its sensors.
Element standInLink(const std::string& name) {
    Element link = named("link", name);
    Element& inertial = link.add("inertial");
    inertial.add("mass").set("value", "0.1");
    Element& inertia = inertial.add("inertia");
    for (const std::string_view entry : {"ixx", "ixy", "ixz", "iyy", "iyz", "izz"})
        inertia.set(entry, entry[1] == entry[2] ? "0.0001" : "0");
    return link;
}

/// Builds the placeholder links, joints and frames that make a snippet's file a valid model.
class StandIns {
public:
    StandIns(const World& world, int model, bool urdf)
        : world_(world),
          model_(model),
          urdf_(urdf),
          element_(named(urdf ? "robot" : "model", world.models[model].name)) {}

    /// Returns the named link, adding it if necessary. In URDF a new link is joined to the root, because the
    /// links must form one tree.
    Element& link(const std::string& name, const std::string& joint = "") {
        if (Element* known = find("link", name); known && joint.empty())
            return *known;
        if (!find("link", name)) {
            element_.add(urdf_ ? standInLink(name) : named("link", name));
            if (root_.empty() && joint.empty())
                root_ = name;
        }
        if (name != root_ && (urdf_ || !joint.empty()))
            hang(name, joint.empty() ? name + "_joint" : joint, !joint.empty());
        return *find("link", name);
    }

    Element& joint(const std::string& name) {
        const auto own = std::ranges::find_if(
            world_.joints, [&](const Joint& each) { return each.model == model_ && each.name == name; });
        const std::string child = own == world_.joints.end() || own->child == none
                                      ? name + "_child"
                                      : world_.links[own->child].name;
        if (!find("joint", name))
            link(find("link", child) ? name + "_child" : child, name);
        return *find("joint", name);
    }

    /// Adds a copy of one of the robot's existing frames, with the same pose relative to `link`.
    void frame(const std::string& name, const Link& link) {
        const auto own = findFrame(world_, model_, name);
        if (own && !find("link", own->name) && !find("frame", own->name))
            for (const Element& part : frameElements(
                     own->name, link.name,
                     link.modelFromLink.inverse() * own->modelFromFrame.value_or(link.modelFromLink), urdf_))
                element_.add(part);
    }

    Element& element() { return element_; }

private:
    Element* find(const std::string& tag, const std::string& name) {
        const auto found = std::ranges::find_if(element_.children, [&](const Element& child) {
            return child.name == tag && child.attribute("name") == name;
        });
        return found == element_.children.end() ? nullptr : &*found;
    }

    void hang(const std::string& child, const std::string& name, bool turns) {
        if (root_.empty())
            link(child + "_parent");
        Element joint = named("joint", name);
        joint.set("type", turns && urdf_ ? "continuous" : "fixed");
        for (const auto& [end, link] : {std::pair{"parent", root_}, {"child", child}})
            if (urdf_)
                joint.add(end).set("link", link);
            else
                joint.add(end, link);
        element_.add(joint);
    }

    const World& world_;
    int model_;
    bool urdf_;
    Element element_;
    std::string root_;
};

Element gazeboBlock(const std::string& reference, std::vector<Element> content) {
    Element block{.name = "gazebo", .children = std::move(content)};
    return reference.empty() ? block : block.set("reference", reference);
}

std::vector<Element> commentsOf(const Diagnostics& notes) {
    std::vector<Element> comments;
    for (const Diagnostic& note : notes)
        comments.push_back(xmlComment(note.message));
    return comments;
}

void append(std::vector<Element>& parts, const std::vector<Element>& more) {
    parts.insert(parts.end(), more.begin(), more.end());
}

void finishSnippet(Snippet& snippet, const std::vector<Element>& parts, Element model, const Target& target) {
    for (const Element& part : parts)
        snippet.fragment += printXml(part) + "\n";
    if (model.name == "robot") {
        snippet.home = "robot";
        model.add(xmlComment("What is above stands in for your own. Copy what follows into your <robot>."));
        append(model.children, parts);
        snippet.document = printXmlDocument(model);
        return;
    }
    Element root = sdfRoot(target);
    root.add(std::move(model));
    snippet.document = printXmlDocument(root);
}

void warnOfCollisions(const World& world, const Sensor& sensor, const TopicPublishers& publishers,
                      Snippet& snippet) {
    for (const Topic& topic : snippet.topics) {
        const auto sharing = publishers.find(topic.name);
        if (sharing == publishers.end())
            continue;
        // The warning names only one other sensor, because each of them gets its own warning.
        const auto other =
            std::ranges::find_if(sharing->second, [&](const Sensor* each) { return each != &sensor; });
        if (other != sharing->second.end())
            snippet.notes.warning(sensor.where, "topic-collision",
                                  fmt::format("{} also publishes on {}; give each sensor a topic with its "
                                              "own prefix, such as left/image",
                                              inQuotes(world.shortName(**other)), inQuotes(topic.name)));
    }
}

std::vector<Element> urdfPartsOf(const World& world, const Sensor& sensor, const PortedSensor& ported,
                                 const std::vector<Element>& frame) {
    std::vector<Element> parts = frame;
    Element block = gazeboBlock(
        isOnJoint(sensor) ? world.joints[sensor.joint].name : world.links[sensor.link].name, ported.sensors);
    if (isOnJoint(sensor)) {
        block.add("provideFeedback", "true");
        if (world.joints[sensor.joint].type == Joint::Type::Fixed)
            block.add("preserveFixedJoint", "true");
    }
    parts.push_back(std::move(block));
    if (!ported.modelPlugins.empty())
        parts.push_back(gazeboBlock("", ported.modelPlugins));
    return parts;
}

/// Adds placeholders for the links and joints that a plugin names.
void standInFor(StandIns& standIns, const Element& plugin, const Target& target) {
    const PluginType* type = pluginTypeOf(plugin, target.generation);
    for (const auto& [role, text] : type ? valuesOf(plugin, *type) : RoleValues())
        for (const std::string_view name : split(text, ','))
            if (role == "body")
                standIns.link(std::string(trim(name)));
            else if (role == "left" || role == "right" || role == "joint")
                standIns.joint(std::string(trim(name)));
}

} // namespace

TopicPublishers topicPublishersOf(const World& world, const Target& target) {
    TopicPublishers publishers;
    Diagnostics ignored;
    for (const Sensor& sensor : world.sensors)
        if (whyNotWritable(sensor).empty() && !sensor.isPlugin())
            for (const Topic& topic : portSensor(world, sensor, target, Porting::Snippet, ignored).topics)
                if (!topic.incoming)
                    publishers[topic.name].push_back(&sensor);
    return publishers;
}

Snippet makeSnippet(const World& world, const Sensor& sensor, const Target& target, SnippetFormat format,
                    const std::string& macroFile, const TopicPublishers& publishers) {
    if (const std::string why = whyNotWritable(sensor); !why.empty())
        throw Failure(sensor.where, "export-unsupported", why);
    const bool urdf = format != SnippetFormat::Sdf;
    const Link& link = world.links[sensor.link];
    Snippet snippet;
    PortedSensor ported = portSensor(world, sensor, target, Porting::Snippet, snippet.notes);
    snippet.topics = withOpticalFrameCloud(ported.topics);
    if (ported.newFrame.empty() && sensor.element->child("camera"))
        ported.newFrame = sdfFrameUsedBy(world, link.model, ported.sensors.front());
    warnOfCollisions(world, sensor, publishers, snippet);
    for (Element& element : ported.sensors) {
        declarePrefixes(element);
        snippet.systems.push_back(systemForType(kindTypeOf(element)));
    }
    const Pose linkFromData = linkFromDataOf(sensor);
    const std::vector<Element> frame = ported.newFrame.empty()
                                           ? std::vector<Element>()
                                           : frameElements(ported.newFrame, link.name, linkFromData, urdf);
    if (!frame.empty())
        snippet.frames = {{link.name, ported.newFrame, linkFromData, sensor.link}};

    StandIns standIns(world, link.model, urdf);
    if (isOnJoint(sensor))
        standIns.joint(world.joints[sensor.joint].name);
    standIns.link(link.name);
    std::vector<Element> parts = commentsOf(snippet.notes);
    if (format == SnippetFormat::Xacro && !isOnJoint(sensor)) {
        writeMacro(snippet, world, sensor, std::move(ported), parts,
                   {std::move(standIns.element()), macroFile});
        return snippet;
    }
    if (frame.empty())
        standIns.frame(anyFrameIdOf(ported.sensors.front()), link);
    if (urdf) {
        append(parts, urdfPartsOf(world, sensor, ported, frame));
    } else {
        append(parts, ported.sensors);
        Element& home =
            isOnJoint(sensor) ? standIns.joint(world.joints[sensor.joint].name) : standIns.link(link.name);
        snippet.home = home.name;
        home.add(xmlComment("Copy what follows into your " + home.name + "."));
        append(home.children, parts);
        append(standIns.element().children,
               frame); // only this file needs the frame: the launch file publishes it to ROS
        for (const Element& plugin : ported.modelPlugins)
            for (const Element& part : {xmlComment("This goes into the model itself."), plugin})
                parts.push_back(standIns.element().add(part));
    }
    if (format == SnippetFormat::Xacro)
        writePlainMacro(snippet, identifierFor(world.shortName(sensor)), parts,
                        {std::move(standIns.element()), macroFile});
    else
        finishSnippet(snippet, parts, std::move(standIns.element()), target);
    return snippet;
}

Snippet makeSnippet(const World& world, const SourceSet& sources, const std::vector<PluginSite>& plugins,
                    const Target& target, SnippetFormat format, const std::string& macroFile) {
    const bool urdf = format != SnippetFormat::Sdf;
    const int model = plugins.front().model;
    Snippet snippet{.home = "model"};
    StandIns standIns(world, model, urdf);
    const auto first = std::ranges::find(world.links, model, &Link::model);
    standIns.link(first == world.links.end() ? "link" : first->name);
    std::vector<Element> parts;
    for (const PluginSite& site : plugins) {
        Diagnostics notes;
        PortedPlugin ported = portPlugin(world, site, target, sources.locate(site.element->span), notes);
        snippet.notes.add(notes);
        append(parts, commentsOf(notes));
        std::ranges::move(ported.topics, std::back_inserter(snippet.topics));
        for (Element& plugin : ported.plugins) {
            declarePrefixes(plugin);
            standInFor(standIns, plugin, target);
        }
        std::vector<Element> content = std::move(ported.plugins);
        std::string holder = site.host == PluginHost::Visual && !content.empty() ? site.link : "";
        if (!holder.empty())
            content = {{.name = "visual", .children = content}};
        if (ported.sensor) {
            snippet.systems.push_back(systemForType(ported.sensor->attribute("type")));
            std::tie(content, holder) = std::pair(std::vector{*ported.sensor}, ported.sensorHolder);
        }
        if (!holder.empty()) {
            Element& home = ported.sensor && ported.sensor->attribute("type") != "imu"
                                ? standIns.joint(holder)
                                : standIns.link(holder);
            if (!urdf && !ported.sensor)
                putValue(content.front().set("name", "visual_" + std::to_string(parts.size())),
                         pathOf("geometry/box/size"), "1 1 1");
            if (!urdf) {
                append(home.children, content);
                parts.push_back(
                    xmlComment(fmt::format("This belongs in the {} {}.", home.name, inQuotes(holder))));
            }
        } else if (!urdf) {
            append(standIns.element().children, content);
        }
        if (!content.empty())
            append(parts, urdf ? std::vector{gazeboBlock(holder, content)} : content);
    }
    if (format == SnippetFormat::Xacro)
        writePlainMacro(snippet, identifierFor(world.models[model].name) + "_plugins", parts,
                        {std::move(standIns.element()), macroFile});
    else
        finishSnippet(snippet, parts, std::move(standIns.element()), target);
    return snippet;
}

} // namespace rigsight
