#include "core/sensors/depth/depth_device.h"

#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/render/frame_renderer.h"
#include "core/sensors/depth/depth_models.h"
#include "core/sensors/depth/depth_params.h"

namespace rigsight {
namespace {

/// Returns a key that stays while the camera stands still, as the projector's dots do on the scene.
uint64_t keyOfStandpoint(uint64_t key, const Pose& worldFromOptical) {
    constexpr double stepsPerUnit = 500; // 2 mm, or about 0.1°
    for (const double value : worldFromOptical.matrix().reshaped())
        key = mixKey(key, static_cast<uint64_t>(std::llround(value * stepsPerUnit)));
    return key;
}

} // namespace

Image<float> applyDepthDeviceModel(const Capture& capture, const View& view, Image<float> exact,
                                   float farthest, std::vector<Reading>& readings) {
    const Config& config = capture.config;
    const std::string model = config.text("camera/depth/model");
    if (!capture.options.noise || model == "ideal")
        return exact;
    const bool triangulates = measuresDisparity(config);
    const bool dropsOut = config.flag("camera/depth/surface_drop_outs");
    constexpr float fixedShareOfDots = 0.75F;
    DepthInput input{capture, view, exact,
                     renderInfrared(capture.renderer.scene(), view, *capture.renderer.hits(view),
                                    {.passesGlass = triangulates && dropsOut, .normals = !triangulates}),
                     NoiseKeys{capture.noiseKey, keyOfStandpoint(capture.deviceKey, view.worldFromOptical),
                               triangulates ? fixedShareOfDots : 0}
                         .of("depth device")};
    if (!dropsOut) {
        std::ranges::fill(input.surfaces.reflectance.pixels(), paleReflectance);
        std::ranges::fill(input.surfaces.isGlass.pixels(), false);
    }
    if (!triangulates)
        return model == "kinect" ? simulateKinect(input) : simulateTimeOfFlight(input);

    const bool matches = model == "stereo" && config.text("camera/depth/method") == "matcher" &&
                         view.lens->keepsLinesStraight();
    Image<float> depth = matches ? matchStereo(input, readings) : simulateDisparity(input);
    // A near object can grow over what is too far, but nothing is seen behind what is too near.
    parallelForEach(depth.size(), [&](size_t i) {
        const bool isFar = depth[i] > farthest || (exact[i] == infinity && std::isnan(depth[i]));
        const float within = isFar ? infinity : depth[i];
        depth[i] = exact[i] > 0 ? within : exact[i];
    });
    return depth;
}

} // namespace rigsight
