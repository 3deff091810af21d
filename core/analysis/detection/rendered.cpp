// Builds observations by rendering a world (see observations.h).

#include "core/analysis/calibration/test_chart.h"
#include "core/analysis/detection/named_frames.h"
#include "core/analysis/detection/observations.h"
#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/model/class_names.h"
#include "core/scenes/randomiser.h"
#include "core/sensors/hector/hector_thermal.h"

namespace rigsight {

std::vector<const Sensor*> camerasToDetectWith(const World& world, const std::vector<std::string>& names,
                                               const DatasetConfig& datasetConfig, const std::string& file) {
    const auto seesTemperature = [](const Sensor* sensor) {
        return sensor->kind == "thermal_camera" || isHector(*sensor);
    };
    const auto seesColour = [](const Sensor* sensor) {
        return isCamera(*sensor) && seesLight(SensorFrustum(*sensor));
    };
    const bool seeksTemperature = datasetConfig.has("detect/hot_spots");
    const bool seeksLight = !seeksTemperature || !names.empty() || datasetConfig.has("detect/model") ||
                            datasetConfig.has("detect/markers");
    std::vector<const Sensor*> cameras;
    for (const Sensor* sensor : chooseSensors(world, names, file)) {
        if ((seeksLight && seesColour(sensor)) || (seeksTemperature && seesTemperature(sensor)))
            cameras.push_back(sensor);
        else if (!names.empty())
            throw Failure(sensor->where, "sensor-no-preview",
                          "the sensor " + inQuotes(sensor->name) +
                              (seesTemperature(sensor) ? " sees heat, and hot spots are not sought"
                                                       : " gives no colour or thermal image"));
    }
    if (seeksTemperature && names.empty() && std::ranges::none_of(cameras, seesTemperature))
        throw Failure({file}, "sensor-unknown", "there is no thermal camera to find hot spots with");
    if (cameras.empty())
        throw Failure({file}, "sensor-unknown", "there is no colour camera to detect with");
    return cameras;
}

Observations observationsOf(const std::shared_ptr<const World>& world,
                            const std::shared_ptr<const Assets>& assets, const DatasetConfig& datasetConfig,
                            const std::vector<const Sensor*>& cameras, const RenderSchedule& schedule) {
    const auto randomiser = schedule.frames && datasetConfig.randomises()
                                ? std::make_shared<const Randomiser>(world, assets, datasetConfig, cameras)
                                : nullptr;
    const size_t frames = schedule.frames.value_or(1);
    const size_t repeats = std::max<size_t>(schedule.ambients.size(), 1);
    const bool scores = datasetConfig.has("detect/hot_spots") || datasetConfig.has("detect/model");
    const auto at = [=](size_t index) {
        const size_t number = index / repeats;
        SampledScene sampled{world, assets, schedule.overrides};
        sampled.overrides.time += std::max(0.0, world->duration() - sampled.overrides.time) *
                                  static_cast<double>(number) / static_cast<double>(frames);
        if (Diagnostics ignored; randomiser)
            sampled = randomiser->take(number, sampled.overrides.time, ignored);
        if (!schedule.ambients.empty()) {
            const auto warmed = std::make_shared<World>(*sampled.world);
            warmed->environment.temperature = schedule.ambients[index % repeats];
            sampled.world = warmed;
        }
        Frame frame(sampled.world, *sampled.assets, sampled.overrides,
                    {schedule.seed,
                     number,
                     {.noise = schedule.noise,
                      .clouds = false,
                      .amodal = scores,
                      .annotations = true,
                      .inspected = true}});
        Observation observation{frame.time(), {}, framesIn(*frame.scene()), frame.scene()};
        for (const Sensor* camera : cameras)
            std::ranges::move(
                cameraObservationsOf(*frame.scene(),
                                     frame.measure(sampled.world->sensors[camera - world->sensors.data()])),
                std::back_inserter(observation.cameraObservations));
        for (const CameraObservation& cameraObservation : observation.cameraObservations)
            observation.frames.emplace(cameraObservation.sensor,
                                       cameraObservation.worldFromOptical.value_or(Pose::Identity()));
        return observation;
    };
    return {frames * repeats, at};
}

std::vector<std::string> classesOf(const World& world) {
    std::vector<std::string> names;
    for (const auto& entry : classNamesOf(world))
        names.push_back(entry.second);
    return names;
}

} // namespace rigsight
