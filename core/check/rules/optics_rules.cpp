// Rules about angles, intrinsics, distortion and clip planes.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/text/source_set.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

constexpr double fullTurn = 2 * pi + 0.02; // files round it up

std::string shown(double number) {
    return formatNumber(number, 6);
}

void checkLensAngle(Checker& checker, const Sensor& sensor, const Config& config, const std::string& camera) {
    const std::string path = camera + "horizontal_fov";
    const double angle = numberAt(*sensor.element, path).value_or(0);
    const bool pinhole = config.text("camera/lens/model") == "perspective";
    if (angle <= fullTurn && (!pinhole || angle < pi))
        return;
    const bool inDegrees = angle > fullTurn && angle < (pinhole ? 180 : 360.5);
    checker.report(
        Error, sensor, path,
        fmt::format("a field of view of {} radians will not load, or will smear the image; {}", shown(angle),
                    inDegrees ? "it looks like degrees" : "for 180° or more use a wideanglecamera"),
        inDegrees ? setting(sensor, path, shown(angle * degree)) : Fix());
}

void checkOtherAngles(Checker& checker, const Sensor& sensor) {
    const Element& element = *sensor.element;
    for (const std::string axis : {"horizontal", "vertical"}) {
        const std::string sweep = fmt::format("{}/scan/{}/", element.child("ray") ? "ray" : "lidar", axis);
        Fix fix{"Convert both angles to radians"};
        std::vector<std::string> faulty;
        for (const std::string& path : {sweep + "min_angle", sweep + "max_angle"})
            if (const double angle = numberAt(element, path).value_or(0); angle != 0) {
                fix.changes.push_back(setValue(sensor, path, shown(angle * degree)));
                if (std::abs(angle) > fullTurn)
                    faulty.push_back(path);
            }
        for (const std::string& path : faulty)
            checker.report(Error, sensor, path,
                           fmt::format("{} radians is more than a full turn, so the scan will wrap around; "
                                       "it looks like degrees",
                                       textAt(element, path)),
                           std::abs(*numberAt(element, path)) <= 360 ? fix : Fix());
    }
    auto pose = parseNumbers(element.childText("pose")).value_or(std::vector<double>());
    if (pose.size() != 6 || parseBool(textAt(element, "pose/@degrees")).value_or(false) ||
        std::ranges::all_of(std::span(pose).last(3),
                            [](double angle) { return std::abs(angle) <= fullTurn; }))
        return;
    for (double& angle : std::span(pose).last(3))
        angle *= degree;
    checker.report(
        Warning, sensor, "pose",
        "an angle of its pose is more than a full turn, so it will face the wrong way; it looks like degrees",
        {"Convert the angles to radians", {setValue(sensor, "pose", formatNumbers(pose, 7))}});
}

/// Checks joints' origins, which is where a URDF's sensors are usually aimed.
void checkJointAngles(Checker& checker) {
    for (const Joint& joint : checker.world.joints) {
        auto angles = parseNumbers(textAt(*joint.element, "origin/@rpy")).value_or(std::vector<double>());
        if (std::ranges::all_of(angles, [](double angle) { return std::abs(angle) <= fullTurn; }))
            continue;
        for (double& angle : angles)
            angle *= degree;
        checker.report(Warning, *joint.element->child("origin"),
                       fmt::format("the joint {} is turned by more than a full turn, so what it carries will "
                                   "face the wrong way; it looks like degrees",
                                   inQuotes(joint.name)),
                       {"Convert the angles to radians",
                        {{Change::Kind::Set,
                          {Entity::Kind::Joint, joint.id},
                          pathOf("origin/@rpy"),
                          formatNumbers(angles, 7)}}});
    }
}

void checkFocalLength(Checker& checker, const Sensor& sensor, const Config& config,
                      const std::string& camera) {
    const double fx = config.number("camera/lens/intrinsics/fx");
    if (config.text("camera/lens/model") != "perspective")
        return;
    if (config.stated("camera/horizontal_fov") && std::abs(fx / focalFromAngle(config) - 1) > 0.005)
        checker.report(
            Warning, sensor, camera + "lens/intrinsics/fx",
            fmt::format("fx is {} px but horizontal_fov gives {} px, so image and camera info may disagree; "
                        "the preview follows fx",
                        shown(fx), shown(focalFromAngle(config))),
            setting(sensor, camera + "horizontal_fov", formatNumber(angleFromFocal(config, fx), 8)));
    const auto plugin = checker.cameraPluginOf(sensor);
    if (const double told = plugin ? plugin->stated("focal").value_or(0) : 0;
        told != 0 && std::abs(told / fx - 1) > 0.005)
        checker.report(Warning, sensor, plugin->pathOf("focal"),
                       fmt::format("the plugin reports a focal length of {} px but the image has {} px, so "
                                   "clouds and poses will be to the wrong scale",
                                   shown(told), shown(fx)),
                       setting(sensor, plugin->pathOf("focal"), shown(fx)));
}

/// Reports an `<intrinsics>` or `<projection>` that lacks some of fx, fy, cx and cy, with a fix that fills
/// them in. `prefix` starts each tag's name.
void checkGroupIsWhole(Checker& checker, const Sensor& sensor, const Config& config, const std::string& group,
                       const std::string& prefix) {
    const Element* element = findElement(*sensor.element, group);
    if (!element || element->children.empty())
        return;
    Fix fix{"Write the missing values"};
    std::vector<std::string> missing;
    for (const std::string name : {"fx", "fy", "cx", "cy"})
        if (!element->child(prefix + name)) {
            missing.push_back(prefix + name);
            fix.changes.push_back(setValue(sensor, fmt::format("{}/{}{}", group, prefix, name),
                                           formatNumber(config.number("camera/lens/intrinsics/" + name), 8)));
        }
    if (!missing.empty())
        checker.report(Warning, sensor, group + "/" + element->children.front().name,
                       fmt::format("<{}> lacks {}, for which Gazebo takes 277, 160 and 120, so the view will "
                                   "be zoomed and off-centre",
                                   element->name, join(missing, ", ")),
                       fix);
}

void checkStaleIntrinsics(Checker& checker, const Sensor& sensor, const Config& config,
                          const std::string& camera) {
    const std::string k = camera + "lens/intrinsics";
    checkGroupIsWhole(checker, sensor, config, k, "");
    checkGroupIsWhole(checker, sensor, config, camera + "lens/projection", "p_");
    const Vec2 middle(config.number("camera/image/width") / 2, config.number("camera/image/height") / 2);
    const auto isFar = [&](const Vec2& centre) {
        return ((centre - middle).array().abs() > 0.3 * middle.array()).any();
    };
    const auto own = [&](const std::string& name) { return config.number("camera/lens/intrinsics/" + name); };
    if (const Vec2 centre(own("cx"), own("cy")); isFar(centre)) {
        const Vec2 scale = middle.cwiseQuotient(centre);
        Fix fix{"Scale K with the image"};
        if (config.stated("camera/horizontal_fov") &&
            std::abs(own("fx") / focalFromAngle(config) - 1) <= 0.005) // only the centre is stale
            fix = {"Centre it",
                   {setValue(sensor, k + "/cx", shown(middle.x())),
                    setValue(sensor, k + "/cy", shown(middle.y()))}};
        else if (scale.allFinite() && std::abs(scale.x() / scale.y() - 1) < 0.05)
            for (const std::string name : {"fx", "fy", "cx", "cy"})
                fix.changes.push_back(
                    setValue(sensor, fmt::format("{}/{}", k, name), shown(own(name) * scale.x())));
        checker.report(Warning, sensor, k + "/cx",
                       fmt::format("the principal point {}, {} is far from the middle, so the view will be "
                                   "off-centre; K may be from another image size",
                                   shown(centre.x()), shown(centre.y())),
                       fix);
    }
    const auto plugin = checker.cameraPluginOf(sensor);
    const auto told = [&](const char* role, double automatic) {
        const double stated = plugin->stated(role).value_or(automatic);
        return stated == 0 && checker.target.generation == Generation::Ros1
                   ? automatic
                   : stated; // ROS 2 takes 0 literally
    };
    if (plugin && !config.stated("camera/lens/intrinsics/cx") &&
        isFar({told("cx", middle.x()), told("cy", middle.y())}))
        checker.report(
            Warning, sensor, plugin->pathOf("cx"),
            "the plugin reports a principal point far from the image's, so projections will be off-centre",
            {"Match the lens",
             {setValue(sensor, plugin->pathOf("cx"), shown(middle.x() - edgeToCentre)),
              setValue(sensor, plugin->pathOf("cy"), shown(middle.y() - edgeToCentre))}});
}

void checkCentre(Checker& checker, const Sensor& sensor, const Config& config, const std::string& camera) {
    const auto check = [&](const std::string& pathX, const std::string& pathY, double shift) {
        Fix fix{"Centre it"};
        std::string first;
        for (const auto& [path, side] :
             {std::pair{pathX, "camera/image/width"}, {pathY, "camera/image/height"}})
            if (numberAt(*sensor.element, path) == (config.number(side) + 1) / 2) {
                fix.changes.push_back(setValue(sensor, path, shown(config.number(side) / 2 - shift)));
                first = first.empty() ? path : first;
            }
        if (!first.empty())
            checker.report(
                Warning, sensor, first,
                fmt::format("the principal point is (size + 1) / 2, which gives a steady error of {} pixel",
                            shift > 0 ? "one" : "half a"),
                fix);
    };
    check(camera + "lens/intrinsics/cx", camera + "lens/intrinsics/cy", 0);
    if (const auto plugin = checker.cameraPluginOf(sensor);
        plugin && !config.stated("camera/lens/intrinsics/cx"))
        check(plugin->pathOf("cx"), plugin->pathOf("cy"), edgeToCentre);
}

std::string firstDistortionOf(const Sensor& sensor, const std::string& camera) {
    for (const char* name : {"k1", "k2", "k3", "p1", "p2"})
        if (std::string path = camera + "distortion/" + name;
            numberAt(*sensor.element, path).value_or(0) != 0)
            return path;
    return "";
}

void checkDistortionShows(Checker& checker, const Sensor& sensor, const Config&, const std::string& camera) {
    if (const std::string path = firstDistortionOf(sensor, camera);
        !path.empty() && checker.isSim() && (!checker.world.environment.ogre1 || sensor.kind != "camera"))
        checker.report(Warning, sensor, path,
                       "Gazebo Sim will leave the distortion out of the image but not out of the camera "
                       "info, so rectifying will bend straight lines; "
                       "only a colour camera with the ogre engine has it");
}

void checkDistortionForm(Checker& checker, const Sensor& sensor, const Config& config,
                         const std::string& camera) {
    const Element* distortion = findElement(*sensor.element, camera + "distortion");
    if (!distortion)
        return;
    for (const Diagnostic& read : checker.input.readerProblems)
        for (const Element& coefficient : distortion->children)
            if (read.code == "distortion-folds" &&
                read.where == checker.input.sources.locate(coefficient.span) &&
                read.message.find("/" + coefficient.name + " ") != std::string::npos)
                checker.report(Warning, sensor, camera + "distortion/" + coefficient.name, read.message);
    if (const auto centre = parseNumbers(distortion->childText("center"));
        centre && centre->size() == 2 &&
        std::ranges::any_of(*centre, [](double part) { return part < 0 || part > 1; })) {
        const Vec2 share(centre->front() / config.number("camera/image/width"),
                         centre->back() / config.number("camera/image/height"));
        checker.report(
            Warning, sensor, camera + "distortion/center",
            "the centre of distortion is a fraction of the image, from 0 to 1, so the corners will fold",
            share.minCoeff() >= 0 && share.maxCoeff() <= 1
                ? setting(sensor, camera + "distortion/center", shown(share.x()) + " " + shown(share.y()))
                : Fix());
    }
    if (const std::string path = firstDistortionOf(sensor, camera);
        !path.empty() && !checker.isSim() &&
        parseBool(distortion->childText("ignition:legacy_mode")).value_or(true))
        checker.report(config.stated("camera/lens/intrinsics/fx") ? Warning : Note, sensor, path,
                       "Gazebo Classic measures distortion in image widths, so with OpenCV's coefficients "
                       "rectifying will leave curves, unless <ignition:legacy_mode> is false");
}

void checkClip(Checker& checker, const Sensor& sensor, const Config& config, const std::string& camera) {
    const double near = numberAt(*sensor.element, camera + "clip/near").value_or(0.1);
    const double far = numberAt(*sensor.element, camera + "clip/far").value_or(100);
    if (near <= 0)
        checker.report(Error, sensor, camera + "clip/near",
                       "the near clip is not above 0, so the image will be empty",
                       setting(sensor, camera + "clip/near", shown(std::max(0.01, far / 1e6))));
    else if (near >= far)
        checker.report(
            Error, sensor, camera + "clip/near",
            fmt::format("the near clip, {} m, is not below the far one, {} m, so the image will be empty",
                        shown(near), shown(far)),
            near > far && far > 0 && findElement(*sensor.element, camera + "clip/far")
                ? Fix{"Swap them",
                      {setValue(sensor, camera + "clip/near", shown(far)),
                       setValue(sensor, camera + "clip/far", shown(near))}}
                : Fix());
    else if (far / near > 1.0001e6)
        checker.report(Warning, sensor, camera + "clip/near",
                       "the far clip is over a million times the near one, so surfaces will flicker",
                       setting(sensor, camera + "clip/near", shown(far / 1e6)));
    for (const auto& [end, limit, sign] : {std::tuple{"near", near, -1}, {"far", far, 1}})
        if (const std::string path = camera + "depth_camera/clip/" + end;
            config.has("camera/depth/encoding") && near < far &&
            (numberAt(*sensor.element, path).value_or(limit) - limit) * sign > 0)
            checker.report(
                Warning, sensor, path,
                fmt::format(
                    "the depth's {} limit lies outside the camera's, so depth will end at {} m all the same",
                    end, shown(limit)),
                setting(sensor, path, shown(limit)));
}

} // namespace

std::vector<CheckRule> opticsRules() {
    return {
        {"angle-out-of-range", "Angle out of range", {checkJointAngles, checkOtherAngles, checkLensAngle}},
        {"fov-intrinsics-mismatch", "Focal length and field of view disagree", {checkFocalLength}},
        {"intrinsics-stale", "Intrinsics do not fit the image", {checkStaleIntrinsics}},
        {"principal-point-offset", "Principal point is off centre", {checkCentre}},
        {"distortion-not-rendered", "Distortion is not rendered", {checkDistortionShows}},
        {"distortion-convention", "Distortion is read differently", {checkDistortionForm}},
        {"clip-range", "Bad clip range", {checkClip}}};
}

} // namespace rigsight
