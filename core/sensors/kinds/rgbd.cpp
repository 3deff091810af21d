// The RGB-D camera: colour and depth through one lens, and a coloured point cloud.

#include "core/sensors/depth/depth_params.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/colour_reading.h"
#include "core/sensors/readings/depth_reading.h"
#include "core/sensors/readings/label_readings.h"

namespace rigsight {
namespace {

std::vector<Reading> measureRgbd(const Capture& capture) {
    const View view = viewOf(capture);
    const ImageReading image = colourImageOf(capture, view);
    const auto [depth, metres, further] = depthOf(capture, view);
    std::vector<Reading> readings{{"rgb", image}, {"depth", depth}, cameraInfoOf(capture, view)};
    if (capture.options.clouds && capture.options.depthClouds)
        readings.push_back({"points", cloudOf(capture, view, *metres, colourOf(image, capture, view))});
    readings.insert(readings.end(), further.begin(), further.end());
    addHectorThermalImage(capture, view, image, readings);
    rectifyIfAsked(capture, view, image, readings);
    addOptionalChannels(capture, view, readings);
    annotateIfAsked(capture, view, image, readings);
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
            colourImageParams() + depthClipParams() + depthDeviceParams() +
            noiseParams(Unit::None, "in metres for depth and as a fraction of white for colour")),
        .rules = cameraRules({depthClipRule()}),
        .measure = measureRgbd,
        .givesImages = true,
        .gz = {.type = "rgbd_camera",
               .topics = {{"image", "/image"},
                          {"depth", "/depth_image"},
                          {"points", "/points"},
                          {"info", "/camera_info"}}},
        .classic = {"depth", "openni_kinect", "camera"},
    };
}

} // namespace rigsight
