#include "core/io/devices/device_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/io/geometry_writer.h"
#include "core/io/new_sensor.h"
#include "core/sensors/camera_view.h"
#include "core/text/xml/xml_printer.h"

namespace rigsight {
namespace {

constexpr int digits = 8;

/// Calls `putValue`, and adds the attributes that a system plugin or one of Rigsight's own elements needs.
void putSetting(Element& sensor, const std::string& pathText, const std::string& text) {
    const ElementPath path = pathOf(pathText);
    Element* at = &sensor;
    for (const PathStep& step : path.steps) {
        const Element* found = step.findIn(*at);
        at = found ? &at->children[found - at->children.data()] : &at->add(elementForStep(step));
    }
    putValue(sensor, path, text);
}

Vec3 sizeOf(const Shape& shape) {
    if (const auto* cylinder = std::get_if<CylinderShape>(&shape))
        return {2 * cylinder->radius, 2 * cylinder->radius, cylinder->length};
    return std::holds_alternative<BoxShape>(shape) ? std::get<BoxShape>(shape).size : Vec3::Constant(0.02);
}

} // namespace

void DeviceWriter::addPose(Element& owner, const Pose& pose) const {
    if (xyzRpyOf(pose) != std::array<double, 6>{})
        owner.add(poseElement(pose, urdf_, digits));
}

Element DeviceWriter::solid(const std::string& tag, const std::string& name, const Shape& shape,
                            const Pose& pose) const {
    Element part{.name = tag};
    if (!urdf_)
        part.set("name", name);
    addPose(part, pose);
    bool exact = true;
    part.add(geometryElement(shape, urdf_, exact, digits));
    return part;
}

Element DeviceWriter::visual(const std::string& name, const Shape& shape, const Pose& pose,
                             const Colour& colour) const {
    Element part = solid("visual", name, shape, pose);
    const std::string rgba = formatNumbers(std::array<double, 4>{colour[0], colour[1], colour[2], 1}, 3);
    Element& material = part.add("material");
    if (urdf_) {
        material.set("name", name_ + "_" + name).add("color").set("rgba", rgba);
    } else {
        material.add("ambient", rgba);
        material.add("diffuse", rgba);
    }
    return part;
}

/// Returns the `<inertial>` of a uniform box with the body's size and mass.
Element DeviceWriter::inertial() const {
    Element part{.name = "inertial"};
    addPose(part, preset_.body.deviceFromShape);
    putValue(part, pathOf(urdf_ ? "mass/@value" : "mass"), formatNumber(preset_.body.mass));
    const Eigen::Array3d squares = sizeOf(preset_.body.shape).array().square();

    for (const std::string entry : {"ixx", "ixy", "ixz", "iyy", "iyz", "izz"})
        putValue(part, pathOf((urdf_ ? "inertia/@" : "inertia/") + entry),
                 entry[1] == entry[2]
                     ? formatNumber(preset_.body.mass * (squares.sum() - squares[entry[1] - 'x']) / 12, 3)
                     : "0");
    return part;
}

Element DeviceWriter::body(const Pose& pose, const std::string& frame) const {
    Element link = named("link", bodyName());
    if (!urdf_)
        link.add(poseElement(pose, false, digits));
    if (!urdf_ && !frame.empty())
        link.children.back().set("relative_to", frame);
    link.add(inertial());
    const auto& [shape, deviceFromShape, colour, mass] = preset_.body;
    if (std::holds_alternative<std::monostate>(shape))
        return link;
    link.add(visual("body", shape, deviceFromShape, colour));
    link.add(solid("collision", "collision", shape, deviceFromShape));
    return link;
}

Element DeviceWriter::fixedJoint(const std::string& parent, const std::string& child,
                                 const Pose& pose) const {
    Element joint = named("joint", child.substr(0, child.rfind('_')) + "_joint").set("type", "fixed");
    for (const auto& [end, link] : {std::pair{"parent", parent}, {"child", child}})
        putValue(joint, pathOf(std::string(end) + (urdf_ ? "/@link" : "")), link);
    if (urdf_)
        addPose(joint, pose);
    return joint;
}

std::vector<Element> DeviceWriter::frame(const std::string& name, const std::string& link,
                                         const Pose& linkFromFrame) const {
    Element element = named(urdf_ ? "link" : "frame", name);
    if (urdf_) {
        Element joint = fixedJoint(link, name, linkFromFrame);
        if (joint.attribute("name") == name_ + "_joint") // the body's joint has this name
            joint.set("name", name + "_joint");
        return {element, joint};
    }
    addPose(element.set("attached_to", link), linkFromFrame);
    return {element};
}

Element DeviceWriter::sensor(const Preset::Imager& imager, const Pose& pose, Dialect dialect) const {
    const SensorKind& kind = *imager.kind;
    Element element = newSensorElement(sensorName(imager), typeFor(kind, dialect), dialect);
    for (const Param& param : kind.params) {
        const auto setting = imager.settings.find(param.key);
        if (setting == imager.settings.end())
            continue;
        const std::string path = param.spellingFor(dialect).path;
        const auto* number = std::get_if<double>(&setting->second);
        putSetting(element, path.empty() ? param.usualPath() : path,
                   number && param.type == ParamType::Number ? formatNumber(*number, digits)
                                                             : formatSetting(setting->second));
    }
    // Gazebo refuses a `<noise>` that has no type.
    forEachElement(element, [&](Element& part) {
        if (part.name == "noise" && !part.children.empty() && !part.child("type") &&
            !part.findAttribute("type"))
            putValue(part, pathOf(hasLens(kind) || kind.fan ? "type" : "@type"), "gaussian");
    });
    element.add(elementForStep({std::string(deviceMark)})).set("name", name_).set("preset", preset_.name);
    if (!pose.isApprox(Pose::Identity()))
        element.children.insert(element.children.begin(), poseElement(pose, false, digits));
    if (!imager.unverified.empty())
        element.children.insert(
            element.children.begin(),
            xmlComment("Not checked against the maker's figures: " + join(imager.unverified, ", ")));
    return element;
}

} // namespace rigsight
