#include "core/io/model_frames.h"

#include "core/base/numbers.h"
#include "core/gazebo/frame_ids.h"
#include "core/io/geometry_writer.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/model/world.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

Pose linkFromSensorOf(const Sensor& sensor, int repeat) {
    const Config config(kindOf(sensor), sensor.settings, repeat);
    return sensor.linkFromMount * config.pose("pose") * config.pose("camera/pose");
}

Pose modelFromOpticalOf(const World& world, const Sensor& sensor) {
    return world.links[sensor.link].modelFromLink * linkFromSensorOf(sensor) * sensorFromOptical();
}

std::vector<ModelFrame> framesOf(const World& world, int model) {
    std::vector<ModelFrame> frames;
    for (const Link& link : world.links)
        if (link.model == model)
            frames.push_back({link.name, link.modelFromLink});
    if (!world.models[model].element)
        return frames;
    for (const Element* frame : world.models[model].element->childrenNamed("frame")) {
        const std::string& relative = textAt(*frame, "pose/@relative_to");
        const std::string& base = relative.empty() ? frame->attribute("attached_to") : relative;
        const auto known = std::ranges::find(frames, base, &ModelFrame::name);
        std::optional<Pose> pose = known == frames.end() ? std::nullopt : known->modelFromFrame;
        if (base.empty() || base == "__model__")
            pose = Pose::Identity();
        if (pose)
            pose = *pose * poseFromXyzRpy(xyzRpyIn(frame->child("pose")));
        frames.push_back({frame->attribute("name"), pose});
    }
    return frames;
}

std::optional<ModelFrame> findFrame(const World& world, int model, const std::string& frameId) {
    const std::vector<ModelFrame> frames = framesOf(world, model);
    for (const std::string& name :
         {frameId, frameId.substr(frameId.find('/') + 1), frameId.substr(frameId.rfind('/') + 1)})
        if (const auto found = std::ranges::find(frames, name, &ModelFrame::name); found != frames.end())
            return *found;
    return std::nullopt;
}

std::string sdfFrameUsedBy(const World& world, int model, const Element& sensor) {
    const std::string frameId = anyFrameIdOf(sensor);
    return !frameId.empty() && PathStep{"frame", 0, frameId}.findIn(*world.models[model].element) ? frameId
                                                                                                  : "";
}

Pose linkFromDataOf(const Sensor& sensor) {
    return linkFromSensorOf(sensor) * (hasLens(kindOf(sensor)) ? sensorFromOptical() : Pose::Identity());
}

bool posesRoughlyEqual(const Pose& a, const Pose& b) {
    return (a.translation() - b.translation()).norm() < 0.01 &&
           (a.linear() - b.linear()).cwiseAbs().maxCoeff() < 0.02;
}

std::string howToPublishFrame(const std::string& name, const std::string& link, const Pose& linkFromFrame) {
    auto pose = xyzRpyOf(linkFromFrame);
    std::swap(pose[3], pose[5]); // static_transform_publisher takes yaw first
    return "TF does not learn of an SDF frame by itself; start the launch file of 'rigsight export', or "
           "static_transform_publisher " +
           formatNumbers(pose, 6) + " " + link + " " + name;
}

std::vector<Element> frameElements(const std::string& name, const std::string& link,
                                   const Pose& linkFromFrame, bool urdf) {
    const Element pose = poseElement(linkFromFrame, urdf, 9);
    if (!urdf) {
        Element frame = named("frame", name);
        frame.set("attached_to", link).add(pose);
        return {frame};
    }
    Element joint = named("joint", name + "_joint");
    joint.set("type", "fixed");
    joint.add("parent").set("link", link);
    joint.add("child").set("link", name);
    joint.add(pose);
    return {named("link", name), joint};
}

} // namespace rigsight
