// Rules about labels, and about the segmentation and bounding-box cameras that read them.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/gz_systems.h"
#include "core/io/model_frames.h"
#include "core/model/class_names.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

bool readsLabels(const Sensor& sensor) {
    return isAnyOf(sensor.kind, "segmentation_camera boundingbox_camera");
}

void checkAnythingIsLabelled(Checker& checker, const Sensor& sensor) {
    const World& world = checker.world;
    const auto isLabelled = [&](const Link& link) {
        return std::ranges::any_of(
            link.visuals, [&](const Visual& visual) { return labelOf(world, link, visual).has_value(); });
    };
    // An empty road still has lanes to label.
    if (checker.isSim() && checker.seesWholeWorld() && readsLabels(sensor) && !world.road &&
        std::ranges::none_of(world.links, isLabelled))
        checker.report(
            Warning, sensor, "",
            "nothing in the world has a label, so all will be background; 'rigsight label' gives one");
}

void checkLabelPlaces(Checker& checker) {
    for (const PluginSite& site : checker.plugins) {
        if (gzSystemClassOf(*site.element) != "Label" || !checker.isSim())
            continue;
        if (site.host == PluginHost::Link)
            checker.report(Warning, *site.element,
                           "a label has no effect on a link, which will count as background; it belongs on "
                           "the model or on a visual");
        else if (site.host == PluginHost::Model &&
                 std::ranges::any_of(checker.world.links, [&](const Link& link) {
                     const Model& inner = checker.world.models[link.model];
                     return inner.parent == site.model && !inner.label &&
                            std::ranges::any_of(link.visuals,
                                                [](const Visual& visual) { return !visual.label; });
                 }))
            checker.report(Warning, *site.element,
                           "in Gazebo this label does not reach the models nested in this one, which will "
                           "count as background; label each");
    }
}

void checkLabelValues(Checker& checker) {
    for (const PluginSite& site : checker.plugins) {
        const auto label = numberAt(*site.element, "label");
        if (gzSystemClassOf(*site.element) != "Label" || !label || (*label > 0 && *label < 255) ||
            !checker.isSim())
            continue;
        const bool outside = *label < 0 || *label > 255;
        const std::string missedBy = *label == 0 ? "segmentation maps" : "boxes";
        const std::string effect =
            outside ? "is beyond Gazebo's, which will ignore it"
                    : "is the background of " + missedBy + ", so it will be absent from those";
        const std::string message =
            fmt::format("the label {} {}; use 1 to 254", formatNumber(*label), effect);
        checker.report(outside ? Error : Warning, *site.element->child("label"), message).field = "label";
    }
}

void checkMatchesColour(Checker& checker, const Sensor& sensor) {
    if (!readsLabels(sensor))
        return;
    const World& world = checker.world;

    const Config own(kindOf(sensor), sensor.settings);
    std::optional<std::tuple<const Sensor*, std::vector<std::string>, Fix>> best;
    for (const Sensor* colour : checker.sensors()) {
        const Pose step = modelFromOpticalOf(world, sensor).inverse() * modelFromOpticalOf(world, *colour);
        if (!isAnyOf(colour->kind, "camera rgbd_camera") ||
            lumpedLinkOf(world, colour->link) != lumpedLinkOf(world, sensor.link) ||
            step.translation().norm() > 0.3 || Eigen::AngleAxisd(step.linear()).angle() > 0.5)
            continue;
        const Config theirs(kindOf(*colour), colour->settings);
        std::vector<std::string> keys;
        Fix fix{"Copy the colour camera's"};
        for (const std::string_view key :
             splitWords("camera/image/width camera/image/height camera/horizontal_fov camera/clip/near "
                        "camera/clip/far update_rate "
                        "camera/lens/intrinsics/fx camera/lens/intrinsics/fy camera/lens/intrinsics/cx "
                        "camera/lens/intrinsics/cy"))
            if (const bool inK = key.find("intrinsics") != std::string_view::npos;
                (!inK || own.stated(key) || theirs.stated(key)) &&
                (std::abs(own.number(key) - theirs.number(key)) > 1e-4 * std::abs(theirs.number(key)) ||
                 (inK && !keys.empty() && !own.stated(key)))) {
                keys.emplace_back(key);
                fix.changes.push_back(setValue(sensor, key, formatNumber(theirs.number(key))));
            }
        if (!step.isApprox(Pose::Identity(), 1e-4)) {
            const Pose pose = own.pose("pose") * own.pose("camera/pose") * sensorFromOptical() * step *
                              (own.pose("camera/pose") * sensorFromOptical()).inverse();
            keys.emplace_back("pose");
            fix.changes.push_back(setPose(sensor, formatNumbers(xyzRpyOf(pose), 9)));
        }
        if (!best || keys.size() < std::get<1>(*best).size())
            best = {colour, keys, fix};
    }
    if (!best || std::get<1>(*best).empty())
        return;
    const auto& [colour, keys, fix] = *best;
    checker.report(Warning, sensor, keys.front(),
                   fmt::format("it differs from {} in {}, so its boxes or masks will not match that image",
                               inQuotes(world.shortName(*colour)), listed(keys)),
                   fix);
}

} // namespace

std::vector<CheckRule> labelRules() {
    return {{"label-missing", "No label", {checkLabelPlaces, checkAnythingIsLabelled}},
            {"label-reserved", "Label out of range", {checkLabelValues}},
            {"annotation-camera-mismatch", "Labels do not match the colour image", {checkMatchesColour}}};
}

} // namespace rigsight
