// The rule about stereo pairs whose camera info has a different baseline from the one that their poses give.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/gazebo/frame_ids.h"
#include "core/gazebo/topics.h"
#include "core/io/model_frames.h"
#include "core/model/kinematics/placement.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"
#include "core/sensors/params/config.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Returns the distance in metres from the left camera to the right one, given their sensor frames. Empty
/// unless they point the same way, side by side.
std::optional<double> baselineBetween(const Pose& left, const Pose& right) {
    const Pose step = left.inverse() * right;
    const Vec3 shift = step.translation();
    return step.linear().isIdentity(0.01) && shift.y() < -1e-3 &&
                   std::hypot(shift.x(), shift.z()) < 0.05 * -shift.y()
               ? std::optional(-shift.y())
               : std::nullopt;
}

constexpr std::string_view ownUrdfLink = R"(<link name="{name}">
  <inertial>
    <mass value="0.001"/>
    <inertia ixx="1e-7" ixy="0" ixz="0" iyy="1e-7" iyz="0" izz="1e-7"/>
  </inertial>
</link>
<joint name="{name}_joint" type="fixed">
  <parent link="{parent}"/>
  <child link="{name}"/>
</joint>
<gazebo reference="{name}_joint">
  <preserveFixedJoint>true</preserveFixedJoint>
</gazebo>
<gazebo reference="{name}">
  {sensor}
</gazebo>)";

// Files older than SDF 1.7 have no relative_to, so the new link repeats its parent's pose.
constexpr std::string_view ownSdfLink = R"(<link name="{name}">
  {pose}
  <inertial>
    <mass>0.001</mass>
    <inertia><ixx>1e-7</ixx><iyy>1e-7</iyy><izz>1e-7</izz></inertia>
  </inertial>
  {sensor}
</link>
<joint name="{name}_joint" type="fixed">
  <parent>{parent}</parent>
  <child>{name}</child>
</joint>)";

/// Returns a fix that moves the sensor to a new link of one gram, fixed where its own link is. The source
/// text is moved unchanged, so xacro's expressions stay. There is no fix if a xacro condition lies between
/// the sensor and its link.
Fix ownLinkFix(const Checker& checker, const Sensor& eye) {
    const SourceSet& sources = checker.input.sources;
    const bool urdf = checker.isUrdf(eye);
    const Element& holder = *chainTo(*checker.world.trees[eye.tree].root, *eye.written).rbegin()[1];
    Span span = eye.written->span;
    for (const MacroCall* call = eye.written->call.get(); call && !holder.span.contains(span);
         call = call->outer.get())
        span = call->span;
    const Value* parent = holder.findAttribute(urdf ? "reference" : "name");
    const Value* name = eye.written->findAttribute("name");
    if (!parent || !name || holder.implied || !holder.span.contains(span))
        return {};
    const SourceFile& file = sources.file(span.file);
    const std::string_view before = file.slice({holder.span.range.begin, span.range.begin});
    if (before.find("<xacro:if") != std::string_view::npos ||
        before.find("<xacro:unless") != std::string_view::npos)
        return {};

    const size_t lineStart = file.lineStart(holder.span.range.begin);
    const std::string margin =
        file.text().substr(lineStart, file.text().find_first_not_of(" \t", lineStart) - lineStart);
    const std::string_view parentText = file.slice(parent->origins.front().span.range);
    const std::string_view nameText =
        span == eye.written->span ? file.slice(name->origins.front().span.range) : std::string_view(eye.name);
    const Element* pose = urdf ? nullptr : holder.child("pose");
    const std::string text =
        fmt::format(fmt::runtime(replaceAll(urdf ? ownUrdfLink : ownSdfLink, "\n",
                                            std::string(file.lineEnd(lineStart)) + margin)),
                    fmt::arg("name", fmt::format("{}_{}", parentText, nameText)),
                    fmt::arg("parent", parentText), fmt::arg("sensor", file.slice(span.range)),
                    fmt::arg("pose", pose ? file.slice(pose->span.range) : "<pose>0 0 0 0 0 0</pose>"));
    return {.title = "Give it a link of its own",
            .splices = {insertAfter(sources, holder.span, text), removeElement(sources, span)}};
}

/// Gazebo Sim ignores the `tx` of every camera but a link's first, and measures the baseline from that camera
/// along the link's Y. Returns whether it does so for this camera.
bool checkMeasuredBaseline(Checker& checker, const Sensor& eye, double baseline) {
    const World& world = checker.world;
    const auto measured = automaticBaseline(world, place(world), eye, {kindOf(eye), eye.settings});
    if (measured && std::abs(*measured - baseline) > std::max(0.01 * baseline, 1e-4))
        checker.report(Severity::Warning, eye, "pose",
                       fmt::format("Gazebo Sim measures a camera's baseline from the first camera on its "
                                   "link. For {} it will publish {} m, "
                                   "and not {} m, so stereo depth will be wrong",
                                   inQuotes(eye.name), formatNumber(*measured, 4), formatNumber(baseline, 4)),
                       ownLinkFix(checker, eye));
    return measured.has_value();
}

void checkEye(Checker& checker, const Sensor& eye, double baseline) {
    const auto plugin = checker.cameraPluginOf(eye);
    const bool isMeasured = checker.isSim() && checkMeasuredBaseline(checker, eye, baseline);
    if (!checker.isSim() && (!plugin || plugin->stated("tx")))
        return;
    const Config config(kindOf(eye), eye.settings);
    const std::string path = plugin ? plugin->pathOf("baseline") : "camera/lens/projection/tx";
    const double wanted = plugin ? baseline : 0 - config.number("camera/lens/intrinsics/fx") * baseline;
    const double stated = numberAt(*eye.element, path).value_or(isMeasured ? wanted : 0);
    if (std::abs(stated - wanted) <= 0.01 * std::abs(wanted))
        return;
    Fix fix = setting(eye, path, formatNumber(wanted, 6));
    for (const std::string name :
         {"fx", "fy", "cx", "cy"}) // or Gazebo would fill those with 277, 160 and 120
        if (!plugin && !findElement(*eye.element, "camera/lens/projection/p_" + name))
            fix.changes.push_back(setValue(eye, "camera/lens/projection/p_" + name,
                                           formatNumber(config.number("camera/lens/intrinsics/" + name), 8)));
    checker.report(
        Severity::Warning, eye, path,
        fmt::format("{} is {} where the poses give {}, so stereo depth will fail or be to the wrong scale",
                    path.substr(path.rfind('/') + 1), formatNumber(stated, 6), formatNumber(wanted, 6)),
        fix);
}

/// Returns the left camera of a pair whose sensor names or topics say left and right, or null.
const Sensor* leftEyeByName(const Checker& checker, const Sensor& right) {
    if (const Sensor* left = leftEyeOf(checker.world, right))
        return toLower(right.id).find("right") == std::string::npos
                   ? nullptr
                   : left; // a depth device's imagers have their own driver
    const auto topicOf = [&](const Sensor& eye) {
        const std::vector<Topic> topics = topicsOf(checker.world, eye, checker.target);
        return topics.empty() ? "" : toLower(topics.front().name);
    };
    const std::string own = topicOf(right);
    for (const Sensor* other :
         own.find("/right/") == std::string::npos ? std::vector<const Sensor*>() : checker.sensors())
        if (other->kind == "camera" && topicOf(*other) == replaceAll(own, "/right/", "/left/"))
            return other;
    return nullptr;
}

/// The baseline is in the right camera's P, so giving that camera its own frame_id would count it twice.
void checkSharedFrame(Checker& checker, const Sensor& left, const Sensor& right) {
    const std::string wanted = frameIdOf(*left.element, checker.target);
    const std::string own = frameIdOf(*right.element, checker.target);
    const auto frame = findFrame(checker.world, checker.world.links[left.link].model, wanted);
    const double baseline = imitatedCameraInfo(checker.world, place(checker.world), right,
                                               {kindOf(right), right.settings}, checker.target)
                                .projectionMatrix()[3];
    const bool hasBaseline =
        baseline != 0 || numberAt(*right.element, "camera/lens/projection/tx").value_or(0) != 0;
    if (own.empty() || own == wanted || !hasBaseline || !frame || !frame->modelFromFrame ||
        !posesRoughlyEqual(*frame->modelFromFrame, modelFromOpticalOf(checker.world, left)))
        return;
    Fix fix{"Set its frame to " + wanted};
    for (const std::string& path : frameIdPathsFor(*right.element, checker.target))
        fix.changes.push_back(setValue(right, path, wanted));
    checker.report(Severity::Warning, right, frameIdPathsFor(*right.element, checker.target).back(),
                   fmt::format("the right eye is stamped {} and the left one {}. stereo_image_proc needs the "
                               "left one's frame on both",
                               inQuotes(own), inQuotes(wanted)),
                   fix);
}

void checkBaseline(Checker& checker, const Sensor& sensor) {
    const World& world = checker.world;
    if (const auto baseline = sensor.repeats == 2 && !checker.isSim()
                                  ? baselineBetween(linkFromSensorOf(sensor), linkFromSensorOf(sensor, 1))
                                  : std::nullopt)
        checkEye(checker, sensor, *baseline);
    const Sensor* left = sensor.kind == "camera" ? leftEyeByName(checker, sensor) : nullptr;
    const auto poseOf = [&](const Sensor& eye) {
        return world.links[eye.link].modelFromLink * linkFromSensorOf(eye);
    };
    if (const auto baseline =
            left && left->kind == "camera" ? baselineBetween(poseOf(*left), poseOf(sensor)) : std::nullopt) {
        checkEye(checker, *left, 0);
        checkEye(checker, sensor, *baseline);
        checkSharedFrame(checker, *left, sensor);
    }
}

} // namespace

std::vector<CheckRule> stereoRules() {
    return {{"stereo-baseline", "Wrong stereo baseline", {checkBaseline}}};
}

} // namespace rigsight
