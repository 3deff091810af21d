#include "core/api/on_demand_dataset.h"

#include "core/base/text.h"
#include "core/edits/project/project_edits.h"

#include <fmt/core.h>
#include <set>

namespace rigsight {
namespace {

/// A sensor that the project would not record is recorded alone, as `record --sensor S --format native`
/// would.
std::vector<ConfigChange> changesToRecord(const Document& document, std::vector<ConfigChange> changes,
                                          const std::string& name) {
    DatasetConfig config = datasetConfigOf(document);
    for (const ConfigChange& change : changes)
        config.change(change);
    const World& world = document.world();
    const std::vector<const Sensor*> recorded =
        config.has("record/sensors")
            ? chooseSensors(world, config.value("record/sensors").words, document.file())
            : defaultSensors(world, config.value("record/formats").words);
    if (!name.empty() && std::ranges::count(recorded, &world.sensorNamed(name, document.file())) == 0)
        changes.insert(changes.end(), {{"record/sensors", yamlList({name})}, {"record/formats", "native"}});
    return changes;
}

/// A randomiser's copies share their original's id, so each gets a number. An original that is drawn only as
/// its copies loses its id.
World withDistinctIds(World world, const World& original) {
    for (size_t link = 0; link < original.links.size(); ++link)
        if (world.links[link].visuals.empty() && !original.links[link].visuals.empty())
            world.models[world.links[link].model].id.clear();
    std::set<std::string> taken;
    for (size_t model = 0; model < world.models.size(); ++model) {
        std::string& id = world.models[model].id;
        const std::string stem = id;
        for (int number = 1; model >= original.models.size() && (id == stem || taken.contains(id)); ++number)
            id = fmt::format("{}_{}", stem, number);
        taken.insert(id);
    }
    return world;
}

} // namespace

OnDemandDataset::OnDemandDataset(const Document& document, std::vector<ConfigChange> changes,
                                 const std::string& sensor, const std::string& split, Diagnostics& problems)
    : plan_(document, changesToRecord(document, std::move(changes), sensor), problems,
            RecordingPlan::Use::OnDemand) {
    const std::vector<RecordedSensor>& sensors = plan_.setup().sensors;
    const std::string file = document.file();
    sensor_ =
        (sensor.empty() ? std::ranges::max_element(sensors, {}, &RecordedSensor::forTraining)
                        : std::ranges::find(sensors, &plan_.document().world().sensorNamed(sensor, file),
                                            &RecordedSensor::sensor)) -
        sensors.begin();
    if (const std::vector<std::string>& splits = plan_.setup().facts.splits;
        !split.empty() && std::ranges::count(splits, split) == 0)
        throw Failure(
            {file}, "value-invalid",
            fmt::format("there is no split {}; {}", inQuotes(split),
                        splits.empty() ? "record/splits defines them" : "there are " + listed(splits)));
    for (uint64_t number = 0; const auto frame = plan_.schedule().frameOf(sensor_, number); ++number) {
        if (number > 10 * maxRecordedFrames)
            throw Failure({file}, "limit-exceeded", "the sensor would give over ten million readings");
        if (split.empty() || plan_.splitOf(*frame) == split)
            readings_.push_back(number);
    }
}

ScriptedScene OnDemandDataset::sceneOf(size_t index, Diagnostics& problems) const {
    const uint64_t number = readings_.at(index);
    SampledScene scene = plan_.sceneOf(plan_.schedule().frameOf(sensor_, number).value(),
                                       plan_.schedule().dueWith(sensor_, number).time, problems);
    if (plan_.randomiser())
        scene.world = std::make_shared<const World>(withDistinctIds(*scene.world, plan_.document().world()));
    for (const RecordedSensor& recorded : plan_.setup().sensors)
        if (recorded.isLidar)
            scene.overrides.sensorSettings[recorded.sensor->id]["lidar/labels"] = true;
    return {std::move(scene), plan_.document().file()};
}

std::vector<SensorOutput> OnDemandDataset::measure(size_t index, const ScriptedScene& scene,
                                                   bool allSensors) const {
    const uint64_t number = readings_.at(index);
    Schedule::Due due = plan_.schedule().dueWith(sensor_, number);
    const auto others = std::ranges::stable_partition(
        due.readings, [&](const auto& reading) { return reading.first == sensor_; });
    due.readings.erase(others.begin(), allSensors ? others.begin() : others.end());
    std::vector<SensorOutput> outputs;
    for (SensorSample& sample : plan_.capture(scene.scene(), due).instant.sensorSamples) {
        const Pose pose = sample.annotatedImages.empty() ? sample.worldFromSensor
                                                         : sample.annotatedImages.front().worldFromOptical;
        outputs.push_back({std::move(sample.measurement), std::move(sample.annotatedImages), pose, due.time,
                           plan_.splitOf(plan_.schedule().frameOf(sensor_, number).value())});
    }
    return outputs;
}

} // namespace rigsight
