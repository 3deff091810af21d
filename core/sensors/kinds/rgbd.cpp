#include "core/sensors/colour_reading.h"
#include "core/sensors/depth_device.h"
#include "core/sensors/depth_reading.h"
#include "core/sensors/label_readings.h"
#include "core/sensors/param_groups.h"

namespace rigsight {
namespace {

std::vector<Reading> measureRgbd(const Capture& capture) {
    const View view = viewOf(capture);
    const ImageReading picture = pictureOf(capture, view);
    const auto [depth, metres] = depthOf(capture, view);
    std::vector<Reading> readings{{"rgb", picture}, {"depth", depth}, cameraInfoOf(capture, view)};
    if (capture.options.clouds)
        readings.push_back({"points", cloudOf(capture, view, *metres, colourOf(picture, capture, view))});
    addRedIsHot(capture, view, picture, readings);
    rectifyIfAsked(capture, view, picture, readings);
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
            pictureParams() + depthClipParams() + depthDeviceParams() +
            noiseParams(Unit::None, "in metres for depth and as a fraction of white for colour")),
        .rules = cameraRules({depthClipRule()}),
        .measure = measureRgbd,
        .takesPictures = true,
        .gz = {.type = "rgbd_camera",
               .topics = {{"image", "/image"},
                          {"depth", "/depth_image"},
                          {"points", "/points"},
                          {"info", "/camera_info"}}},
        .classic = {"depth", "openni_kinect", "camera"},
    };
}

} // namespace rigsight
