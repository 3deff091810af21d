#include "core/run/recording.h"

#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/datasets/dataset_format.h"
#include "core/run/frame.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

constexpr int manifestVersion = 1;

std::vector<const DatasetFormat*> formatsOf(const RecordingPlan& plan) {
    std::vector<const DatasetFormat*> formats;
    for (const std::string& name : plan.formats) {
        const auto found = std::ranges::find(datasetFormats(), name, &DatasetFormat::name);
        if (found == datasetFormats().end())
            throw Failure({}, "format-unknown",
                          fmt::format("{} is not one of the dataset formats: {}", inQuotes(name),
                                      join(datasetFormatNames(), ", ")));
        if (std::ranges::count(formats, &*found) == 0)
            formats.push_back(&*found);
    }
    return formats;
}

/// That of the fastest sensor; 30 Hz where none states one.
double frameRateOf(const std::vector<const Sensor*>& sensors) {
    double fastest = 0;
    for (const Sensor* sensor : sensors)
        fastest = std::max(fastest, Config(kindOf(*sensor), sensor->settings).number("update_rate"));
    return fastest > 0 ? fastest : 30;
}

void writeManifest(const RecordingPlan& plan, const std::vector<const Sensor*>& sensors, uint64_t done) {
    using Json = nlohmann::ordered_json;
    Json manifest{{"version", manifestVersion},
                  {"rigsight", programVersion()},
                  {"source", plan.source.filename().string()},
                  {"formats", plan.formats},
                  {"seed", plan.seed},
                  {"frames", done},
                  {"frames_requested", plan.frames},
                  {"complete", done == plan.frames}};
    for (const Sensor* sensor : sensors)
        manifest["sensors"].push_back(
            {{"name", plan.world->shortName(*sensor)}, {"id", sensor->id}, {"type", sensor->type}});
    writeFile(plan.folder / "manifest.json",
              manifest.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

} // namespace

std::vector<std::string> defaultRecordedSensors(const World& world) {
    std::vector<std::string> pictures;
    std::vector<std::string> all;
    for (const Sensor& sensor : world.sensors) {
        if (!isCamera(sensor))
            continue;
        all.push_back(sensor.id);
        if (kindOf(sensor).takesPictures)
            pictures.push_back(sensor.id);
    }
    return pictures.empty() ? all : pictures;
}

uint64_t record(const RecordingPlan& plan, const RecordingProgress& progress) {
    // A dataset made from defaults, where the file has wrong values, would look right and be wrong.
    if (plan.sourceHasErrors)
        throw Failure({plan.source.string()}, "file-has-errors",
                      "nothing was recorded; correct the file's errors first");
    const auto sensors =
        chooseSensors(*plan.world, plan.sensors.empty() ? defaultRecordedSensors(*plan.world) : plan.sensors,
                      plan.source.string());
    for (const Sensor* sensor : sensors)
        if (!isCamera(*sensor))
            throw Failure(
                sensor->where, "sensor-no-preview",
                fmt::format("the sensor {} is not a camera, and the dataset formats hold only images",
                            inQuotes(sensor->name)));
    const auto formats = formatsOf(plan);
    if (std::error_code error; isFolder(plan.folder) && !fs::is_empty(plan.folder, error))
        throw Failure({plan.folder.string()}, "folder-not-empty",
                      "the folder is not empty; record into a new one");

    createFolder(plan.folder);
    writeManifest(plan, sensors, 0);
    std::vector<std::unique_ptr<DatasetWriter>> writers;
    writers.reserve(formats.size());
    for (const DatasetFormat* format : formats)
        writers.push_back(format->open(plan.folder / format->name, classNamesOf(*plan.world)));

    uint64_t done = 0;
    for (; progress(done) && done < plan.frames; ++done) {
        const double time = plan.world->duration() > 0 ? static_cast<double>(done) / frameRateOf(sensors) : 0;
        Frame frame(plan.world, *plan.assets, {.time = time},
                    {plan.seed, done, {.clouds = false, .annotations = true}});
        const std::vector<Measurement> measurements = frame.measure(sensors);
        for (const auto& writer : writers)
            writer->addFrame(done, measurements);
    }
    for (const auto& writer : writers)
        writer->finish();
    writeManifest(plan, sensors, done);
    return done;
}

} // namespace rigsight
