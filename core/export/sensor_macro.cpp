#include "core/export/sensor_macro.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/io/model_frames.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/xml_printer.h"
#include "core/xacro/xacro.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string prefixed(const std::string& name, size_t start = 0) {
    return std::string(name).insert(name[start] == '/' ? start + 1 : start, "${prefix}");
}

/// Inserts `${prefix}` into names and topics, so that two instances of the macro do not share a topic.
void prefixNames(Element& sensor) {
    const bool underCamera = sensor.child("plugin") && (sensor.child("plugin")->child("cameraName") ||
                                                        sensor.child("plugin")->child("camera_name"));
    forEachElement(sensor, [&](Element& element) {
        const std::string tag = toLower(element.name);
        std::string& text = element.value.text;
        if (tag == "sensor" || (tag == "plugin" && element.attribute("name").find("::") == std::string::npos))
            element.set("name", prefixed(element.attribute("name")));
        else if (tag == "remapping")
            text = (underCamera ? "${prefix}" : "") + prefixed(text, text.find(":=") + 2);
        else if (tag.ends_with("topic") || tag == "cameraname" || tag == "camera_name" ||
                 (tag.ends_with("topicname") && (!underCamera || text.starts_with('/'))))
            text = prefixed(text);
    });
}

std::string sizeParameters(Element& element, const Config& config) {
    for (const auto& [path, text] : {std::pair{"camera/image/width", "${width}"},
                                     {"camera/image/height", "${height}"},
                                     {"camera/horizontal_fov", "${hfov}"},
                                     {"plugin/Cx", "${(width - 1) / 2}"},
                                     {"plugin/cx", "${(width - 1) / 2}"},
                                     {"plugin/Cy", "${(height - 1) / 2}"},
                                     {"plugin/cy", "${(height - 1) / 2}"}})
        if (findElement(element, path))
            putValue(element, pathOf(path), text);
    return fmt::format(" width:={} height:={} hfov:={}", config.integer("camera/image/width"),
                       config.integer("camera/image/height"),
                       formatNumber(config.number("camera/horizontal_fov"), 16));
}

void wrap(Snippet& snippet, Element macro, const Element& call, MacroExample example) {
    const auto declared = [](Element robot) {
        return robot.set("xmlns:xacro", "http://www.ros.org/wiki/xacro");
    };
    snippet.home = "robot";
    snippet.fragment = printXml(macro) + "\n" + printXml(call) + "\n";
    Element file = declared({.name = "robot"});
    file.add(std::move(macro));
    snippet.document = printXmlDocument(file);
    Element robot = declared(escapeForXacro(std::move(example.robot)));
    robot.add("xacro:include").set("filename", escapeForXacro(example.file));
    robot.add(call);
    snippet.example = printXmlDocument(robot);
}

} // namespace

void writeMacro(Snippet& snippet, const World& world, const Sensor& sensor, PortedSensor ported,
                const std::vector<Element>& comments, MacroExample example) {
    const Config config(kindOf(sensor), sensor.settings);
    const std::string stem = identifierFor(world.shortName(sensor));
    const std::string& parent = world.links[sensor.link].name;
    const std::string body = prefixed(stem + (stem + "_link" == parent ? "_body" : "_link"));
    const std::string optical = prefixed(stem + "_optical_frame");
    const Pose parentFromBody = linkFromSensorOf(sensor);
    const auto pose = xyzRpyOf(parentFromBody);
    std::string parameters = fmt::format(
        "parent prefix:='' xyz:='{}' rpy:='{}' update_rate:={}", formatNumbers(std::span(pose).first(3), 9),
        formatNumbers(std::span(pose).last(3), 9), textAt(ported.sensors.front(), "update_rate"));
    Element macro = named("xacro:macro", stem + "_sensor");
    macro.children = comments;
    for (const Element& part : frameElements(body, "${parent}", parentFromBody, true))
        macro.add(part);
    putValue(macro.children.back(), pathOf("origin/@xyz"), "${xyz}");
    putValue(macro.children.back(), pathOf("origin/@rpy"), "${rpy}");
    for (const Element& part : hasLens(config.kind())
                                   ? frameElements(optical, body, sensorFromOptical(), true)
                                   : std::vector<Element>())
        macro.add(part);

    Element block{.name = "gazebo"};
    for (Element& own : ported.sensors) {
        Element element = escapeForXacro(std::move(own));
        prefixNames(element);
        const Pose parentFromSensor = poseFromXyzRpy(parseNumbers(element.childText("pose")).value());
        putValue(element, pathOf("pose"),
                 formatNumbers(xyzRpyOf(parentFromSensor.isApprox(parentFromBody, 1e-8)
                                            ? Pose::Identity()
                                            : parentFromBody.inverse() * parentFromSensor),
                               9));
        forEachElement(element, [&](Element& part) {
            if (part.name.ends_with("frame_id") || part.name == "frameName" || part.name == "frame_name")
                part.value.text = hasLens(config.kind()) ? optical : body;
            if (part.name == "update_rate" ||
                (part.name == "updateRateHZ" && config.number("update_rate") > 0))
                part.value.text = "${update_rate}";
        });
        if (hasLens(config.kind()) && sensor.repeats == 1 && !config.stated("camera/lens/intrinsics/fx") &&
            sensor.kind != "wideanglecamera")
            parameters += sizeParameters(element, config);
        block.add(std::move(element));
    }
    // A contact sensor refers to a collision of the parent link, so it must stay on that link.
    macro.add(block.set("reference", sensor.kind == "contact" ? "${parent}" : body));
    for (Topic& topic : snippet.topics)
        if (!topic.incoming)
            topic.frame = replaceAll(hasLens(config.kind()) ? optical : body, "${prefix}", "") +
                          topic.frame.substr(std::min(topic.frame.find(", but"), topic.frame.size()));
    Element call{.name = "xacro:" + stem + "_sensor"};
    wrap(snippet, macro.set("params", parameters), call.set("parent", escapeForXacro(parent)),
         std::move(example));
}

void writePlainMacro(Snippet& snippet, const std::string& name, const std::vector<Element>& parts,
                     MacroExample example) {
    Element macro = named("xacro:macro", name);
    for (const Element& part : parts)
        macro.add(escapeForXacro(part));
    wrap(snippet, std::move(macro), {.name = "xacro:" + name}, std::move(example));
}

} // namespace rigsight
