// Rules about the frame_id of a sensor's messages, and about cameras' optical frames.

#include "core/base/files/folders.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/gazebo/frame_ids.h"
#include "core/io/model_frames.h"
#include "core/io/world_reader.h"
#include "core/porting/sensor_writer.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

/// Whether the sensor publishes ROS messages with a frame_id in the target.
bool reachesRos(const Checker& checker, const Sensor& sensor) {
    return sensor.kind != "contact" && !topicsOf(checker.world, sensor, checker.target).empty() &&
           !frameIdPathsFor(*sensor.element, checker.target).empty();
}

/// Returns the frame_id that the messages will have. ROS 2's plugins use the link if none is stated.
std::string effectiveFrameIdOf(const Checker& checker, const Sensor& sensor) {
    return checker.isSim() ? frameIdOf(*sensor.element, checker.target)
                           : topicsOf(checker.world, sensor, checker.target).front().frame;
}

std::string frameIdPathOf(const Checker& checker, const Sensor& sensor) {
    const std::vector<std::string> paths = frameIdPathsFor(*sensor.element, checker.target);
    const auto stated = std::ranges::find_if(
        paths, [&](const std::string& path) { return findElement(*sensor.element, path) != nullptr; });
    return replaceAll(stated == paths.end() ? paths.back() : *stated, "[1]", "");
}

/// If xacro puts the same prefix before the frame_id and the link named `frame`, returns a splice that
/// changes only the rest of the frame_id.
std::optional<Splice> frameIdSpliceAfterPrefix(const Checker& checker, const Value* stamp,
                                               const std::string& frame) {
    const auto sourceOf = [&](const Value* value) {
        const Span* span = value && !value->origins.empty() ? &value->origins.front().span : nullptr;
        return span ? checker.input.sources.file(span->file).slice(span->range) : std::string_view();
    };
    const auto link = std::ranges::find(checker.world.links, frame, &Link::name);
    const std::string_view source = trim(sourceOf(stamp));
    const size_t end = source.find_last_of("})");
    if (link == checker.world.links.end() || !link->element || end == std::string_view::npos ||
        !sourceOf(link->element->findAttribute("name")).starts_with(source.substr(0, end + 1)))
        return std::nullopt;
    const std::string prefix = stamp->text.substr(0, stamp->text.size() - (source.size() - end - 1));
    if (!frame.starts_with(prefix))
        return std::nullopt;
    return Splice{stamp->origins.front().span,
                  std::string(source.substr(0, end + 1)) + frame.substr(prefix.size())};
}

Fix frameIdFix(const Checker& checker, const Sensor& sensor, const std::string& frame) {
    Fix fix{"Set its frame to " + frame};
    for (const std::string& path : frameIdPathsFor(*sensor.element, checker.target))
        if (const auto splice =
                frameIdSpliceAfterPrefix(checker, pathOf(path).findValue(*sensor.written), frame))
            fix.splices.push_back(*splice);
        else
            fix.changes.push_back(setValue(sensor, path, frame));
    return fix;
}

/// Returns the sensor's optical link in a URDF beside the SDF file or in the `urdf` folder of its package, or
/// an empty string. TF comes from a URDF even where Gazebo is given SDF.
std::string opticalLinkInUrdfNear(const Checker& checker, const Sensor& sensor) {
    const fs::path folder = fs::absolute(sensor.where.file).parent_path();
    const Link& own = checker.world.links[sensor.link];
    const std::string model = checker.world.models[own.model].name;
    std::vector<fs::path> files;
    for (const fs::path& place : {folder, folder / "../urdf", folder / "../../urdf"})
        std::ranges::copy_if(entriesOf(place), std::back_inserter(files), [&](const fs::path& file) {
            return file.extension() == ".urdf" &&
                   (place == folder || file.stem() == model || file.stem() == folder.filename());
        });
    for (const fs::path& file : files)
        try {
            SourceSet sources;
            Diagnostics ignored;
            const World robot = readWorld(sources, file, {}, ignored);
            const auto base = std::ranges::find(robot.links, own.name, &Link::name);
            for (const Link& link : base == robot.links.end() ? std::span<const Link>() : robot.links)
                if (posesRoughlyEqual(base->modelFromLink.inverse() * link.modelFromLink,
                                      linkFromDataOf(sensor)))
                    return link.name;
        } catch (const Failure&) {
            continue; // an unreadable URDF cannot be this model's
        }
    return "";
}

/// Where a xacro expression names the sensor's link, the new frame's name starts with the same expression, so
/// that it follows a prefix. Empty for a link that is named plainly.
std::optional<Fix> opticalFixWithExpression(const Checker& checker, const Sensor& sensor) {
    const SourceSet& sources = checker.input.sources;
    const Element& holder = *chainTo(*checker.world.trees[sensor.tree].root, *sensor.written).rbegin()[1];
    const Value* reference = holder.findAttribute("reference");
    if (!reference || !holder.fromXacro || holder.implied || !holder.span.contains(sensor.written->span) ||
        !sensor.written->findAttribute("name"))
        return std::nullopt;
    const auto spelled = [&](const Value& value) {
        return std::string(sources.file(holder.span.file).slice(value.origins.front().span.range));
    };
    const std::string link = spelled(*reference);
    const size_t end = link.find_last_of("})");
    if (end == std::string::npos)
        return std::nullopt;
    const std::string own = spelled(*sensor.written->findAttribute("name"));
    const std::string prefix = end + 1 == link.size() ? link + "_" : link.substr(0, end + 1);
    const std::string name = (own.find('$') == std::string::npos ? prefix : "") + own + "_optical_frame";

    Fix fix{fmt::format("Add the frame {} and use it", name)};
    for (const std::string& path : frameIdPathsFor(*sensor.element, checker.target)) {
        const ElementPath place = pathOf(path);
        const std::vector<const Element*> chain = place.walk(*sensor.written);
        if (const Value* old = place.findValue(*sensor.written); old && !old->text.empty())
            fix.splices.push_back({old->origins.front().span, name});
        else if (chain.size() == place.steps.size() && holder.span.contains(chain.back()->span))
            fix.splices.push_back(
                appendChild(sources, *chain.back(), {.name = place.steps.back().name, .value = {name}}));
        else
            return std::nullopt;
    }
    for (const Element& part : frameElements(name, link, linkFromDataOf(sensor), true))
        fix.splices.push_back(insertAfter(sources, holder.span, printXml(part, {.lineEnd = ""})));
    return fix;
}

/// Returns a fix that sets the frame_id to an optical frame, adding one if needed. With `onlyInTf`, there is
/// no fix if TF would lack that frame.
Fix opticalFix(const Checker& checker, const Sensor& sensor, bool onlyInTf) {
    const World& world = checker.world;
    const Link& link = world.links[sensor.link];
    // The right camera of a stereo pair takes the left one's frame, once the model has that frame.
    const Sensor* left = sensor.kind == "camera" && toLower(sensor.id).find("right") != std::string::npos
                             ? leftEyeOf(world, sensor)
                             : nullptr;
    for (const ModelFrame& frame : framesOf(world, link.model))
        if (frame.modelFromFrame &&
            posesRoughlyEqual(*frame.modelFromFrame, modelFromOpticalOf(world, left ? *left : sensor)))
            return frameIdFix(checker, sensor, frame.name);
    if (left)
        return {};
    if (auto fix = checker.isUrdf(sensor) ? opticalFixWithExpression(checker, sensor) : std::nullopt)
        return std::move(*fix);
    Diagnostics ignored;
    const std::string inUrdf = checker.isUrdf(sensor) ? "" : opticalLinkInUrdfNear(checker, sensor);
    const bool inTf = checker.isUrdf(sensor) || !inUrdf.empty();
    const std::string name =
        inUrdf.empty() ? portSensor(world, sensor, checker.target, Porting::Completion, ignored).newFrame
                       : inUrdf;
    if (name.empty() || (onlyInTf && !inTf))
        return {};
    Fix fix = frameIdFix(checker, sensor, name);
    fix.title = fmt::format("Add the frame {} and use it", name);
    if (!inTf)
        fix.remark = howToPublishFrame(name, link.name, linkFromDataOf(sensor));
    for (const Element& part : frameElements(name, link.name, linkFromDataOf(sensor), checker.isUrdf(sensor)))
        fix.changes.push_back(addChild({Entity::Kind::Model, world.models[link.model].id}, part));
    return fix;
}

bool looksSideways(const Checker& checker, const Sensor& sensor) {
    const World& world = checker.world;
    const Link& link = world.links[sensor.link];
    if (!hasLens(kindOf(sensor)) || (linkFromSensorOf(sensor).linear().col(0) - Vec3::UnitX()).norm() > 0.1)
        return false;
    const auto joint = std::ranges::find(world.joints, sensor.link, &Joint::child);
    const bool turned = joint != world.joints.end() && joint->parent != none &&
                        (world.links[joint->parent].modelFromLink.inverse() * link.modelFromLink)
                            .linear()
                            .isApprox(sensorFromOptical().linear(), 0.02);
    const bool namedSo = toLower(link.name).find("optical") != std::string::npos;
    return (namedSo && (turned || joint == world.joints.end())) ||
           (turned && anyFrameIdOf(*sensor.element) == link.name);
}

void checkOpticalFrame(Checker& checker, const Sensor& sensor) {
    if (!hasLens(kindOf(sensor)) || !reachesRos(checker, sensor) || looksSideways(checker, sensor))
        return;
    const auto frame =
        findFrame(checker.world, checker.world.links[sensor.link].model, effectiveFrameIdOf(checker, sensor));
    if (!frame || !frame->modelFromFrame)
        return;
    const Pose error = frame->modelFromFrame->inverse() * modelFromOpticalOf(checker.world, sensor);
    const double angle = Eigen::AngleAxisd(error.linear()).angle();
    // In ROS both images of a stereo pair have the left camera's frame_id.
    const auto isLeftEye = [&](const Sensor* other) {
        return anyFrameIdOf(*other->element) == anyFrameIdOf(*sensor.element) &&
               error.translation().tail<2>().norm() < 0.01 &&
               posesRoughlyEqual(modelFromOpticalOf(checker.world, *other), *frame->modelFromFrame);
    };
    if (angle < 0.03 &&
        (error.translation().norm() < 0.05 || std::ranges::any_of(checker.sensors(), isLeftEye)))
        return;
    const Fix fix = opticalFix(checker, sensor, true);
    checker.report(Warning, sensor, frameIdPathOf(checker, sensor),
                   fmt::format("its images are stamped {}, which is {} from its optical frame, so depth "
                               "points and marker poses will be that far off{}",
                               inQuotes(frame->name),
                               angle < 0.03 ? formatNumber(error.translation().norm(), 2) + " m"
                                            : formatNumber(angle / degree, 3) + "°",
                               fix.title.empty() ? "; stamp the optical link of the URDF that feeds TF" : ""),
                   fix);
}

void checkOpticalLink(Checker& checker, const Sensor& sensor) {
    if (!looksSideways(checker, sensor))
        return;
    const Pose own = Config(kindOf(sensor), sensor.settings).pose("pose");
    const std::string position = formatNumbers(std::span(own.translation().data(), 3), 9);
    checker.report(
        Warning, sensor, "pose",
        "it is on an optical link, but Gazebo's cameras look along +X, so the image will be "
        "sideways and rolled",
        {"Turn it to look along the link's Z", {setPose(sensor, position + " 0 -1.570796327 1.570796327")}});
}

void checkCloudFrame(Checker& checker, const Sensor& sensor) {
    if (!checker.isSim() || !isAnyOf(sensor.kind, "depth_camera rgbd_camera"))
        return;
    const std::string stamp = frameIdOf(*sensor.element, checker.target);
    const auto frame = findFrame(checker.world, checker.world.links[sensor.link].model, stamp);
    if (frame && frame->modelFromFrame
            ? posesRoughlyEqual(*frame->modelFromFrame, modelFromOpticalOf(checker.world, sensor))
            : stamp.find("optical") != std::string::npos)
        checker.report(Note, sensor, frameIdPathOf(checker, sensor),
                       "Gazebo Sim's points have X forward although they carry the optical frame, so that "
                       "cloud will be turned by 90°; "
                       "make it from the depth image, as the launch file of 'rigsight export' does");
}

/// ROS 1's two planar laser plugins use their namespace as a tf_prefix.
std::string tfPrefixOf(const Sensor& sensor) {
    const Element* plugin =
        pluginOf(sensor, "ros_laser") ? pluginOf(sensor, "ros_laser") : pluginOf(sensor, "ros_gpu_laser");
    const std::string space = plugin ? absoluteTopic(plugin->childText("robotNamespace")) : "";
    return space.empty() ? "" : space.substr(1);
}

void checkResolved(Checker& checker, const Sensor& sensor) {
    if (!reachesRos(checker, sensor))
        return;
    const Link& link = checker.world.links[sensor.link];
    const std::string stamp = effectiveFrameIdOf(checker, sensor);
    const std::string bare = replaceAll(replaceAll(stamp, "\"", ""), "'", "");
    const std::string path = frameIdPathOf(checker, sensor);
    if (stamp.empty() || stamp == "/world") {
        if (!checker.isSim() ||
            (anyFrameIdOf(*sensor.element).empty() &&
             !findElement(*sensor.element, "camera/gz_frame_id"))) // else it is only misspelt or misplaced
            checker.report(Warning, sensor, path,
                           "it names no frame, so RViz will find no transform for its messages",
                           hasLens(kindOf(sensor)) ? opticalFix(checker, sensor, false)
                                                   : frameIdFix(checker, sensor, link.name));
    } else if (const std::string prefix = tfPrefixOf(sensor); checker.target.generation == Generation::Ros1 &&
                                                              !prefix.empty() && !stamp.starts_with('/') &&
                                                              !findFrame(checker.world, link.model, stamp)
                                                                   .value_or(ModelFrame())
                                                                   .name.starts_with(prefix + "/")) {
        checker.report(
            Warning, sensor, path,
            fmt::format("the plugin puts its namespace before the frame, so scans will carry {}, which "
                        "TF has only if robot_state_publisher is given that prefix; write {} otherwise",
                        inQuotes(prefix + "/" + stamp), inQuotes("/" + stamp)));
    } else if (bare != stamp) {
        checker.report(Warning, sensor, path,
                       "the quote marks become part of the frame's name, so RViz will find no transform",
                       frameIdFix(checker, sensor, bare));
    } else if (!findFrame(checker.world, link.model, stamp) &&
               !checker.world.trees[sensor.tree].root->implied) {
        std::vector<std::string> names;
        std::ranges::transform(framesOf(checker.world, link.model), std::back_inserter(names),
                               &ModelFrame::name);
        checker.report(Warning, sensor, path,
                       fmt::format("the model has no link or frame {}, so RViz will find no transform unless "
                                   "something else publishes it{}",
                                   inQuotes(stamp), didYouMean(stamp, names)));
    }
}

void checkFrameDialect(Checker& checker, const Sensor& sensor) {
    const Element& element = *sensor.element;
    const std::string tag(checker.target.frameTag);
    if (!checker.isSim() || element.child(tag))
        return;
    for (const std::string path :
         {"gz_frame_id", "frame_id", "ignition_frame_id", "camera/optical_frame_id"}) {
        const std::string& frame = textAt(element, path);
        const bool optical = path.starts_with("camera");
        if (frame.empty() || (optical && checker.target.release < Release::Jetty))
            continue;
        const bool works = path == "gz_frame_id";
        const std::string how = checker.target.release == Release::Fortress
                                    ? "reads only in its late versions"
                                    : "still reads, with a warning";
        checker.report(works ? Note : Warning, sensor, path,
                       fmt::format("<{}> is a spelling that {} {}; its own is <{}>",
                                   path.substr(path.find('/') + 1), checker.target.name,
                                   works ? how : "ignores, so messages will carry the default frame", tag),
                       setting(sensor, tag, frame));
        return;
    }
}

} // namespace

std::vector<CheckRule> frameRules() {
    return {{"optical-frame-missing", "Images are not in an optical frame", {checkOpticalFrame}},
            {"sensor-on-optical-link", "Camera looks sideways", {checkOpticalLink}},
            {"point-cloud-frame", "Point cloud is rotated", {checkCloudFrame}},
            {"frame-id-unresolved", "Frame is not in TF", {checkResolved}},
            {"frame-id-dialect", "Frame is in another release's tag", {checkFrameDialect}}};
}

} // namespace rigsight
