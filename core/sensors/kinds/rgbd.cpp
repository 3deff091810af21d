#include "core/sensors/colour_reading.h"
#include "core/sensors/depth_reading.h"
#include "core/sensors/gz_topics.h"
#include "core/sensors/label_readings.h"
#include "core/sensors/param_groups.h"

namespace rigsight {
namespace {

std::vector<Reading> measureRgbd(const Capture& capture) {
    const View view = viewOf(capture);
    const ImageReading picture = pictureOf(capture, view);
    const ImageReading depth = depthOf(capture, view);
    std::vector<Reading> readings{{"rgb", picture}, {"depth", depth}, cameraInfoOf(capture, view)};
    if (capture.options.clouds) {
        const auto* colours = std::get_if<SharedImage<Rgb8>>(&picture.pixels);
        readings.push_back({"points", cloudOf(depth.as<float>(), *view.lens,
                                              colours ? *colours : cleanColourOf(capture, view))});
    }
    annotateIfAsked(capture, view, picture, readings);
    return readings;
}

} // namespace

SensorKind rgbdKind() {
    return {
        .name = "rgbd_camera",
        .title = "RGB-D camera",
        .aliases = {"rgbd"},
        .classicAlias = "depth",
        .params = cameraParams(
            pictureParams() + depthClipParams() +
            noiseParams(Unit::None, "in metres for depth and as a fraction of white for colour")),
        .rules = cameraRules({depthClipRule()}),
        .unapplied = unappliedByCameras(),
        .measure = measureRgbd,
        .takesPictures = true,
        .gz = {.type = "rgbd_camera",
               .topics = always({imageTopic("/image"), imageTopic("/depth_image"), cloudTopic("/points"),
                                 cameraInfoTopic("/camera_info")}),
               .caveat = std::string(cloudAxesCaveat)},
        .classic = {.type = "depth",
                    .plugin = "libgazebo_ros_openni_kinect.so",
                    .parameters = classicDepthParameters},
    };
}

} // namespace rigsight
