// The rule that notes where the target's output will differ from Rigsight's preview.

#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

void addSimDifferences(const Checker& checker, const Sensor& sensor, const Config& config,
                       std::vector<std::string>& found) {
    const auto when = [&](bool applies, const char* difference) {
        if (applies)
            found.emplace_back(difference);
    };
    const bool colour = config.has("camera/image/anti_aliasing");
    when(colour && config.number("camera/noise/stddev") > 0 && !checker.world.environment.ogre1,
         "the colour noise will be far weaker");
    when(colour && config.text("camera/image/format").starts_with('L'),
         "the grey image will be the red channel alone");
    when(colour && checker.world.environment.fog.type != Fog::Type::None, "there will be no fog");
    when(colour && checker.world.environment.water, "there will be no water");
    when(hasLens(config.kind()) &&
             imitatedCameraInfo(checker.world, place(checker.world), sensor, config, checker.target)
                     .projectionMatrix()[3] != 0,
         "the projection matrix in camera_info will have a baseline to the first camera on the link");
    when(config.has("camera/depth/encoding"), "the far clip applies to range, so corners drop out first");
    when(sensor.kind == "depth_camera" && findElement(*sensor.element, "camera/depth_camera/clip"),
         "<depth_camera><clip> is ignored");

    when(sensor.kind == "wideanglecamera",
         "the image ends 90° from the axis, and the camera info does not describe the lens");
    when(sensor.kind == "thermal_camera",
         "temperatures come in 256 levels, and unheated things vary with their brightness");
    when(sensor.kind == "boundingbox_camera",
         "visible boxes are inclusive pixel indices, and 3D boxes have y up and z backward");
    if (isAnyOf(sensor.kind, "thermal_camera segmentation_camera boundingbox_camera") &&
        !config.stated("camera/lens/intrinsics/fx"))
        found.push_back(fmt::format(
            "camera_info will have fx = {:.1f} for an image whose fx is {:.1f}, unless you add <intrinsics>",
            imitatedCameraInfo(checker.world, place(checker.world), sensor, config, checker.target).fx,
            config.number("camera/lens/intrinsics/fx")));
}

void addClassicDifferences(const Checker& checker, const Sensor& sensor, const Config& config,
                           std::vector<std::string>& found) {
    const auto plugin = checker.cameraPluginOf(sensor);
    if (plugin && plugin->stated("cx").value_or(0) == 0 &&
        (checker.target.generation == Generation::Ros1 || !plugin->stated("cx")))
        found.emplace_back("the camera info's centre is one pixel off");
    if (plugin && config.has("camera/depth/encoding") && config.text("camera/image/format") == "R8G8B8")
        found.emplace_back("the cloud's red and blue are swapped, unless the format is B8G8R8");
    if (pluginOf(sensor, "ros_imu_sensor") && checker.target.generation == Generation::Ros1 &&
        !pluginOf(sensor)->child("updateRateHZ"))
        found.emplace_back("without <updateRateHZ> it publishes once a second");
}

void noteDifferences(Checker& checker, const Sensor& sensor) {
    if (!whySilentIn(checker.target, sensor).empty())
        return;
    const Config config(kindOf(sensor), sensor.settings);
    std::vector<std::string> found;
    for (const Param& param : config.kind().params)
        if (param.isOwn() && config.stated(param.key) && param.key != "camera/pixel_size")
            found.push_back(param.key);
    if (!found.empty())
        found = {listed(found) + " are not read"};
    if (checker.isSim())
        addSimDifferences(checker, sensor, config, found);
    else
        addClassicDifferences(checker, sensor, config, found);
    if (!found.empty())
        checker.report(Severity::Note, sensor, "",
                       fmt::format("in {}, {}", checker.target.name, join(found, "; ")));
}

} // namespace

std::vector<CheckRule> differenceRules() {
    return {{"gazebo-differs", "Gazebo differs from the preview", {noteDifferences}}};
}

} // namespace rigsight
