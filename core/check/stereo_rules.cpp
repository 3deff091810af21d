// Stereo pairs whose camera info gives another baseline than their poses do.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/formats/gazebo_names.h"
#include "core/formats/stamps.h"
#include "core/formats/topics.h"
#include "core/sensors/config.h"
#include "core/sensors/imitation.h"
#include "core/sensors/kinds.h"
#include "core/source/source_set.h"
#include "core/source/xml_splices.h"
#include "core/world/placement.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// How far to the right of the first the second looks the same way, in metres; empty when they are no pair.
std::optional<double> baselineBetween(const Pose& left, const Pose& right) {
    const Pose step = left.inverse() * right;
    const Vec3 shift = step.translation();
    return step.linear().isIdentity(0.01) && shift.y() < -1e-3 &&
                   std::hypot(shift.x(), shift.z()) < 0.05 * -shift.y()
               ? std::optional(-shift.y())
               : std::nullopt;
}

/// A link of one gram that is fixed where `parent` is, around the text of a sensor.
std::string ownLinkText(const std::string& name, const std::string& parent, std::string_view sensor,
                        bool urdf) {
    constexpr std::string_view forUrdf = R"(<link name="{0}">
  <inertial>
    <mass value="0.001"/>
    <inertia ixx="1e-7" ixy="0" ixz="0" iyy="1e-7" iyz="0" izz="1e-7"/>
  </inertial>
</link>
<joint name="{0}_joint" type="fixed">
  <parent link="{1}"/>
  <child link="{0}"/>
</joint>
<gazebo reference="{0}_joint">
  <preserveFixedJoint>true</preserveFixedJoint>
</gazebo>
<gazebo reference="{0}">
  {2}
</gazebo>)";
    constexpr std::string_view forSdf = R"(<link name="{0}">
  {{pose}}
  <inertial>
    <mass>0.001</mass>
    <inertia><ixx>1e-7</ixx><iyy>1e-7</iyy><izz>1e-7</izz></inertia>
  </inertial>
  {2}
</link>
<joint name="{0}_joint" type="fixed">
  <parent>{1}</parent>
  <child>{0}</child>
</joint>)";
    return fmt::format(fmt::runtime(urdf ? forUrdf : forSdf), name, parent, sensor);
}

/// Moves the sensor's text as it is spelled, so that xacro's expressions stay. There is no fix where a macro
/// or a condition stands between the sensor and its link.
Fix ownLinkFix(const Checker& checker, const Sensor& eye) {
    const SourceSet& sources = checker.input.sources;
    const bool urdf = checker.isUrdf(eye);
    const Element& holder = *chainTo(*checker.world.trees[eye.tree].root, *eye.written).rbegin()[1];
    const Value* parent = holder.findAttribute(urdf ? "reference" : "name");
    const Value* name = eye.written->findAttribute("name");
    const Span& span = eye.written->span;
    if (!parent || !name || holder.implied || !holder.span.contains(span))
        return {};
    const SourceFile& file = sources.file(span.file);
    const std::string_view before = file.slice({holder.span.range.begin, span.range.begin});
    if (before.find("<xacro:") != std::string_view::npos)
        return {};

    const std::string parentText(file.slice(parent->origins.front().span.range));
    std::string text =
        ownLinkText(fmt::format("{}_{}", parentText, file.slice(name->origins.front().span.range)),
                    parentText, "{sensor}", urdf);
    if (!urdf) { // files older than SDF 1.7 have no relative_to, so the link's own pose is repeated
        const Element* pose = holder.child("pose");
        text = replaceAll(text, "{pose}", pose ? file.slice(pose->span.range) : "<pose>0 0 0 0 0 0</pose>");
    }
    const size_t lineStart = file.lineStart(holder.span.range.begin);
    const std::string margin =
        file.text().substr(lineStart, file.text().find_first_not_of(" \t", lineStart) - lineStart);
    text = replaceAll(replaceAll(text, "\n", std::string(file.lineEnd(lineStart)) + margin), "{sensor}",
                      file.slice(span.range));
    return {.title = "Give it a link of its own",
            .splices = {insertAfter(sources, holder.span, text), removeElement(sources, span)}};
}

/// Gazebo Sim ignores the `tx` of each camera but a link's first, and measures along the link's Y from that
/// one.
bool checkMeasuredBaseline(Checker& checker, const Sensor& eye, double baseline) {
    const World& world = checker.world;
    const auto measured = automaticBaseline(world, place(world), eye, {kindOf(eye), eye.settings});
    if (measured && std::abs(*measured - baseline) > std::max(0.01 * baseline, 1e-4))
        checker.report(Severity::Warning, eye, "pose",
                       fmt::format("Gazebo Sim measures the baseline of {} from the first camera on its "
                                   "link, and will publish {} m where "
                                   "the pair's poses give {} m, so stereo depth will be wrong",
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

void checkBaseline(Checker& checker, const Sensor& sensor) {
    const World& world = checker.world;
    if (const auto baseline = sensor.repeats == 2 && !checker.isSim()
                                  ? baselineBetween(linkFromSensorOf(sensor), linkFromSensorOf(sensor, 1))
                                  : std::nullopt)
        checkEye(checker, sensor, *baseline);
    const auto isSide = [&](const Sensor& eye, std::string_view side) {
        const std::vector<Topic> topics = topicsOf(world, eye, checker.target);
        return eye.kind == "camera" &&
               toLower(eye.name + (topics.empty() ? "" : topics.front().name)).find(side) !=
                   std::string::npos;
    };
    if (!isSide(sensor, "left"))
        return;
    const auto poseOf = [&](const Sensor& eye) {
        return world.links[eye.link].modelFromLink * linkFromSensorOf(eye);
    };
    for (const Sensor* right : checker.sensors())
        if (const auto baseline = baselineBetween(poseOf(sensor), poseOf(*right));
            baseline && world.links[right->link].model == world.links[sensor.link].model &&
            isSide(*right, "right")) {
            checkEye(checker, sensor, 0);
            checkEye(checker, *right, *baseline);
        }
}

} // namespace

std::vector<CheckRule> stereoRules() {
    return {{.id = "stereo-baseline", .overSensor = checkBaseline}};
}

} // namespace rigsight
