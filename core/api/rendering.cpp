#include "core/api/rendering.h"

#include "core/base/text.h"
#include "core/datasets/recording/annotated_images.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

namespace rigsight {

std::vector<std::string> Rendering::sensorIds(const std::vector<std::string>& names) const {
    std::vector<std::string> ids;
    for (const Sensor* sensor : chooseSensors(*scene_.scene().world, names, scene_.file()))
        ids.push_back(sensor->id);
    return ids;
}

SensorOutput Rendering::measure(const std::string& sensorId, bool groundTruth) {
    const std::scoped_lock lock(mutex_);
    const auto& [world, assets, overrides, illumination] = scene_.scene();
    const Sensor& sensor = *world->findSensor(sensorId);
    const Config config(kindOf(sensor), sensor.settings);
    FrameOptions options = options_;
    options.measure.annotations = options.measure.trueDepth = options.measure.depthClouds = groundTruth;
    // A failure or a cancellation drops the frame, whose caches may then be half filled.
    if (!frame_)
        frame_.emplace(world, *assets, overrides, options);
    try {
        frame_->setOptions(options);
        const Scene& scene = *frame_->scene();
        SensorOutput output{
            .measurement =
                groundTruth && config.has("lidar/labels")
                    ? frame_->variant({{sensor.id, {{"lidar/labels", true}}}}, options).measure(sensor)
                    : frame_->measure(sensor),
            .worldFromFrame = isCamera(sensor) ? worldFromOpticalOf(sensor, config, scene.placement())
                                               : worldFromSensorOf(sensor, config, scene.placement()),
            .time = overrides.time};
        if (!output.measurement.silence.empty())
            throw Failure(sensor.where, "sensor-silent",
                          inQuotes(sensor.name) + " gives nothing: " + output.measurement.silence);
        if (groundTruth)
            output.images = annotatedImagesOf(scene, "", output.measurement, {});
        return output;
    } catch (...) {
        frame_.reset();
        throw;
    }
}

void Rendering::releaseBuffers() {
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock)
        frame_.reset();
}

} // namespace rigsight
