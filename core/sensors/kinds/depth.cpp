// The depth camera: a depth image and its point cloud.

#include "core/sensors/depth/depth_params.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/depth_reading.h"
#include "core/sensors/readings/label_readings.h"

namespace rigsight {
namespace {

std::vector<Reading> measureDepth(const Capture& capture) {
    const View view = viewOf(capture);
    const auto [depth, metres, further] = depthOf(capture, view);
    std::vector<Reading> readings{{"depth", depth}, cameraInfoOf(capture, view)};
    if (capture.options.clouds && capture.options.depthClouds)
        readings.push_back({"points", cloudOf(capture, view, *metres, nullptr)});
    readings.insert(readings.end(), further.begin(), further.end());
    annotateIfAsked(capture, view, depth, readings);
    return readings;
}

} // namespace

SensorKind depthKind() {
    return {
        .name = "depth_camera",
        .title = "Depth camera",
        .aliases = {"depth"},
        .params =
            cameraParams(depthClipParams() + depthDeviceParams() + noiseParams(Unit::Metre, "at any range")),
        .rules = cameraRules({depthClipRule()}),
        .measure = measureDepth,
        .gz = {.type = "depth_camera",
               .topicLeaf = "depth_image",
               .topics = {{"depth", ""}, {"points", "/points"}, {"info", "../camera_info"}}},
        .classic = {"depth", "openni_kinect", "camera"},
    };
}

} // namespace rigsight
