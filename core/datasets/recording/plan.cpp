#include "core/datasets/recording/plan.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/run_concurrently.h"
#include "core/datasets/frame.h"
#include "core/datasets/recording/annotated_images.h"
#include "core/datasets/recording/scene_survey.h"
#include "core/edits/project/project_edits.h"
#include "core/io/stated_topics.h"
#include "core/perception/detectors.h"
#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/pinhole_settings.h"

#include <fmt/core.h>

#include "core/sensors/photo_settings.h"
#include <numbers>
#include <utility>

namespace rigsight {
namespace {

using Holds = DatasetFormat::Holds;

DatasetConfig datasetConfigFor(const Document& document, const std::vector<ConfigChange>& changes) {
    // Refuse a file with errors: a dataset made with defaults in place of its invalid values would look right
    // but be wrong.
    if (document.snapshot().problems.hasErrors())
        throw Failure({document.file().string()}, "file-has-errors",
                      "nothing was recorded; correct the file's errors first");
    DatasetConfig config = datasetConfigOf(document);
    for (const ConfigChange& change : changes)
        config.change(change);
    config = withLap(std::move(config), document.world());
    if (!config.has("record/frames") && !config.has("record/seconds"))
        throw Failure({document.file().string()}, "length-missing",
                      "the recording has no length; give a number of frames or of seconds");
    return config;
}

std::vector<Diagnostic> allowedMissingParts(const Document& document, const DatasetConfig& config) {
    std::vector<Diagnostic> missing = missingPartsOf(document);
    if (missing.empty() || config.word("record/missing") == "allow")
        return missing;
    const std::string more = missing.size() > 1 ? fmt::format(" (and {} more)", missing.size() - 1) : "";
    throw Failure(
        missing.front().where, "scene-incomplete",
        fmt::format(
            "nothing was recorded, because the scene is incomplete: {}{}. To record it as it is, give "
            "--allow-missing, or set Missing files (record/missing) to allow",
            missing.front().message, more));
}

std::vector<const DatasetFormat*> formatsOf(const DatasetConfig& config) {
    std::vector<const DatasetFormat*> formats;
    for (const std::string& name : config.value("record/formats").words) {
        const DatasetFormat* format = findDatasetFormat(name);
        if (!format)
            throw Failure(config.whereIs("record/formats"), "format-unknown",
                          fmt::format("{} is not one of the dataset formats: {}", inQuotes(name),
                                      join(datasetFormatNames(), ", ")));
        if (std::ranges::count(formats, format) == 0)
            formats.push_back(format);
    }
    return formats;
}

DatasetFormat::Needs needsOf(const std::vector<const DatasetFormat*>& formats, const DatasetConfig& config) {
    using Needs = DatasetFormat::Needs;
    Needs all{.amodal = config.number("record/min_visible") > 0 || config.word("record/boxes") == "whole"};
    for (const DatasetFormat* format : formats)
        for (const auto need : {&Needs::amodal, &Needs::amodalMasks, &Needs::solids, &Needs::uprights,
                                &Needs::trueDepth, &Needs::clouds, &Needs::transforms})
            all.*need |= format->needs.*need;

    return all;
}

bool isLidar(const Sensor& sensor) {
    return canMeasure(sensor) && kindOf(sensor).findParam("lidar/range/max");
}

/// Measures a lidar as KITTI's formats want it: at one instant, with labels, and with an intensity that does
/// not depend on range.
CloudReading compensatedScanOf(const Frame& frame, const Sensor& lidar, const FrameOptions& options) {
    Settings settings{{"lidar/sweep", std::string("instant")}, {"lidar/labels", true}};
    if (Config(kindOf(lidar), lidar.settings).text("lidar/intensity") == "signal")
        settings["lidar/intensity"] = std::string("reflectivity");
    return frame.variant({{lidar.id, std::move(settings)}}, {.seed = options.seed, .number = options.number})
        .measure(lidar)
        .get<CloudReading>("points");
}

/// Returns whether a format can store the sensor. If the user `named` it, any camera counts as a source of
/// training images.
bool formatHolds(Holds holds, const World& world, const Sensor& sensor, bool named) {
    if (holds == Holds::Lidars)
        return isLidar(sensor);
    if (!isCamera(sensor))
        return canMeasure(sensor) &&
               (holds == Holds::Everything || (holds == Holds::ImagesAndLidar && isLidar(sensor)));
    const auto givesImages = [](const Sensor& other) { return isCamera(other) && kindOf(other).givesImages; };
    return named || holds >= Holds::Cameras || givesImages(sensor) ||
           std::ranges::none_of(world.sensors, givesImages);
}

std::vector<const Sensor*> sensorsFor(const Document& document, const DatasetConfig& config,
                                      const std::vector<const DatasetFormat*>& formats) {
    const World& world = document.world();
    const std::vector<std::string>& names = config.value("record/sensors").words;
    const SourceLocation named = config.whereIs("record/sensors");
    std::vector<const Sensor*> sensors;
    try {
        sensors = chooseSensors(world, names, document.file().string());
    } catch (const Failure& failure) {
        throw Failure(named.file.empty() ? failure.diagnostic().where : named, failure.diagnostic().code,
                      failure.diagnostic().message);
    }
    const Sensor* first = sensors.front();
    if (names.empty())
        sensors = defaultSensors(world, config.value("record/formats").words);
    const auto holdsLidars = [](const DatasetFormat* format) { return format->holds == Holds::Lidars; };
    if (const auto format = std::ranges::find_if(formats, holdsLidars); format != formats.end()) {
        const auto lidars =
            std::ranges::count_if(sensors, [](const Sensor* sensor) { return isLidar(*sensor); });
        if (lidars == 0 || (formats.size() == 1 && lidars < std::ssize(sensors)))
            throw Failure(named.file.empty() ? first->where : named, "sensor-no-preview",
                          (*format)->name + (lidars == 0 ? " needs a lidar" : " holds only lidars"));
        if (formats.size() == 1)
            return sensors;
    }
    const DatasetFormat& narrowest = *std::ranges::min(formats, {}, [&](const DatasetFormat* format) {
        return std::pair(holdsLidars(format), format->holds);
    });
    const auto refuse = [&](const Sensor& sensor) {
        throw Failure(named.file.empty() ? sensor.where : named, "sensor-no-preview",
                      fmt::format("the sensor {} is not a camera, and {} holds images; native, mcap and "
                                  "rosbag hold every sensor",
                                  inQuotes(sensor.name), narrowest.name));
    };
    for (const Sensor* sensor : sensors)
        if (std::ranges::none_of(formats, [&](const DatasetFormat* format) {
                return formatHolds(format->holds, world, *sensor, true);
            }))
            refuse(*sensor);
    if (narrowest.holds != Holds::Everything &&
        std::ranges::none_of(sensors, [](const Sensor* sensor) { return isCamera(*sensor); }))
        refuse(*first);
    return sensors;
}

/// Names the depth and the scans that the formats leave out by default. A user who added a D435 may expect
/// its depth beside its colour.
void noteUnrecordedRanges(const Document& document, const DatasetSetup& setup, bool storesRgbdDepth,
                          Diagnostics& problems) {
    std::vector<std::string> names;
    for (const Sensor& sensor : document.world().sensors) {
        const std::string name = inQuotes(document.world().shortName(sensor));
        const bool isRecorded = std::ranges::count(setup.sensors, &sensor, &RecordedSensor::sensor) > 0;
        if (isRecorded ? sensor.kind == "rgbd_camera" && !storesRgbdDepth : sensor.kind == "depth_camera")
            names.push_back("the depth of " + name);
        else if (!isRecorded && isLidar(sensor))
            names.push_back("the scans of " + name);
    }
    if (!names.empty())
        problems.note(
            {document.file().string()}, "sensors-left-out",
            fmt::format("the chosen formats leave out {}; native, mcap and rosbag hold every reading",
                        join(names, ", ")));
}

std::optional<Randomiser> randomiserFor(const Document& document, const DatasetConfig& config,
                                        const DatasetSetup& setup) {
    if (!config.randomises())
        return std::nullopt;
    std::vector<const Sensor*> sensors(setup.sensors.size());
    std::ranges::transform(setup.sensors, sensors.begin(), &RecordedSensor::sensor);
    return std::optional<Randomiser>(std::in_place, document.snapshot().world, document.assets(), config,
                                     sensors);
}

DatasetSetup setupFor(const Document& document, const DatasetConfig& config,
                      const std::vector<const DatasetFormat*>& formats) {
    const World& world = document.world();
    DatasetSetup setup{
        .facts = {.classes = classNamesOf(world),
                  .ros = config.word("record/ros") != "auto"
                             ? ros2ReleaseNamed(config.word("record/ros")).value()
                             : ros2ReleaseOf(targetOf(world))},
        .jpeg = config.word("record/images") == "jpeg",
        .jpegQuality = static_cast<int>(config.number("record/jpeg_quality")),
        .filtersHidden = config.number("record/min_visible") > 0,
        .scene = std::make_shared<const Scene>(document.snapshot().world, place(world), *document.assets())};
    UniqueFileNames stems({"dataset.json"});
    for (const Sensor* sensor : sensorsFor(document, config, formats))
        setup.sensors.push_back({.sensor = sensor,
                                 .name = world.shortName(*sensor),
                                 .stem = stems.take(world.shortName(*sensor)),
                                 .isCamera = isCamera(*sensor),
                                 .isLidar = isLidar(*sensor),
                                 .forTraining = formatHolds(Holds::TrainingImages, world, *sensor,
                                                            config.has("record/sensors"))});
    UniqueFileNames fields;
    for (RecordedSensor& recorded : setup.sensors)
        recorded.field = fields.take(asOneField(recorded.stem));
    chooseRates(setup.sensors, world, config);
    setup.looksDown =
        config.has("randomise/viewpoint")
            ? config.range("randomise/viewpoint/elevation").second > 60 * degree
            : std::ranges::any_of(setup.sensors, [&](const RecordedSensor& recorded) {
                  const Sensor& sensor = *recorded.sensor;
                  return recorded.forTraining && worldFromOpticalOf(sensor, {kindOf(sensor), sensor.settings},
                                                                    setup.scene->placement())
                                                         .linear()(2, 2) < -std::sin(60 * degree);
              });
    return setup;
}

} // namespace

std::vector<const Sensor*> defaultSensors(const World& world, const std::vector<std::string>& formats) {
    std::vector<const Sensor*> sensors;
    for (const Sensor& sensor : world.sensors)
        if (std::ranges::any_of(datasetFormats(), [&](const DatasetFormat& format) {
                return std::ranges::count(formats, format.name) > 0 &&
                       formatHolds(format.holds, world, sensor, false);
            }))
            sensors.push_back(&sensor);
    return sensors;
}

RecordingPlan::RecordingPlan(Document document, const std::vector<ConfigChange>& changes,
                             Diagnostics& problems, Use use)
    : document_(std::move(document)),
      config_(withAvailableDenoiser(datasetConfigFor(document_, changes), problems)),
      photo_(photoOptionsOf(config_)),
      missing_(allowedMissingParts(document_, config_)),
      formats_(formatsOf(config_)),
      needs_(needsOf(formats_, config_)),
      setup_(setupFor(document_, config_, formats_)),
      tree_(document_.world(), setup_),
      schedule_(document_.world(), setup_.sensors, config_, problems),
      randomiser_(randomiserFor(document_, config_, setup_)),
      splits_(setup_, schedule_, config_, use != Use::Preview ? &document_ : nullptr, randomiser(),
              std::ranges::any_of(formats_, &DatasetFormat::needsValidation), problems) {
    setup_.facts.splits = splits_.names();
    if (use == Use::OnDemand) {
        needs_.trueDepth = true;
        return;
    }
    surveyScene();
    const bool holdsEverything = std::ranges::count(formats_, Holds::Everything, &DatasetFormat::holds) > 0;
    if (holdsEverything)
        markerFinder_ =
            std::make_shared<const Detectors>(without(config_, {"detect/model", "detect/hot_spots"}), false);
    writers_.reserve(formats_.size());
    for (const DatasetFormat* format : formats_)
        writers_.push_back(format->open(setup_, problems));
    if (config_.value("record/sensors").words.empty())
        noteUnrecordedRanges(document_, setup_, holdsEverything || needs_.trueDepth, problems);
    if (!randomiser_ && frames() > 1 && document_.world().duration() == 0 &&
        std::ranges::min(formats_, {}, &DatasetFormat::holds)->holds != Holds::Everything)
        problems.note({document_.file().string()}, "frames-alike",
                      "nothing moves and nothing is randomised, so the frames differ by noise alone");
    if (setup_.scene->objects().empty() && !document_.world().road &&
        std::ranges::any_of(setup_.sensors, &RecordedSensor::isCamera))
        problems.warning({document_.file().string()}, "label-missing",
                         "nothing has a Label plugin, so the images get no annotations");
}

void RecordingPlan::surveyScene() {
    const World& world = document_.world();
    const uint64_t samples = world.duration() > 0 ? std::min<uint64_t>(frames(), 1024) : 1;
    std::vector<Placement> placements;
    // Samples follow the golden-ratio sequence, so that they do not all fall on one part of a periodic
    // motion.
    for (uint64_t i = 0; i < samples; ++i) {
        const auto spread = static_cast<uint64_t>(std::fmod(static_cast<double>(i) * std::numbers::phi, 1.0) *
                                                  static_cast<double>(frames()));
        placements.push_back(place(world, {.time = schedule_.timeOf(samples == frames() ? i : spread)}));
    }
    for (RecordedSensor& recorded : setup_.sensors)
        if (recorded.isCamera)
            recorded.encoding = encodingFor(*recorded.sensor, *setup_.scene, placements, config_,
                                            randomiser(), needs_.trueDepth);
    if (Diagnostics ignored; config_.has("randomise/joints"))
        placements.push_back(
            place(world, {.jointPositions = randomiser_->take(0, 0, ignored).overrides.jointPositions}));
    setup_.articulated = articulatedModelsOf(*setup_.scene, placements);
}

void RecordingPlan::begin(FrameFiles& files) const {
    for (size_t i = 0; i < writers_.size(); ++i) {
        files.beginFormat(formats_[i]->name);
        writers_[i]->begin(files);
    }
}

void RecordingPlan::writeFrame(uint64_t frame, FrameFiles& files, const fs::path& folder,
                               Diagnostics& problems, const std::function<void(const Instant&)>& watch,
                               PrefetchedFrame* ahead) const {
    files.receipt().frame = frame;
    files.receipt().split = splits_.of(frame);
    files.writeInto(folder);
    const auto instants = schedule_.instantsOf(frame);
    for (const auto& [stamp, due] : instants) {
        const bool ready = ahead && std::exchange(ahead->rendered, std::nullopt) == frame;
        if (ready)
            problems.add(ahead->problems);
        Captured captured =
            ready ? std::move(ahead->captured) : capture(sceneOf(frame, due.time, problems), due);
        Instant& instant = captured.instant;
        Instant& rectified = captured.rectified ? *captured.rectified : instant;
        instant.stamp = rectified.stamp = stamp;
        instant.split = rectified.split = files.receipt().split;
        instant.heldOut = splits_.isHeldOut(frame);
        const auto write = [&] {
            for (size_t i = 0; i < writers_.size(); ++i) {
                files.beginFormat(formats_[i]->name);
                writers_[i]->add(formats_[i]->needsPinholes ? rectified : instant, files);
            }
            files.writeInto(folder);
        };
        if (ahead && ahead->next && stamp == instants.rbegin()->first)
            runConcurrently([&] { renderAhead(*ahead); }, write);
        else
            write();
        if (watch)
            watch(instant);
    }
}

void RecordingPlan::renderAhead(PrefetchedFrame& ahead) const try {
    ahead.problems = {};
    if (const auto instants = schedule_.instantsOf(*ahead.next); !instants.empty()) {
        const Schedule::Due& due = instants.begin()->second;
        ahead.captured = capture(sceneOf(*ahead.next, due.time, ahead.problems), due);
        ahead.rendered = ahead.next;
    }
} catch (const Failure&) {
    // the frame will fail again in its turn, after the previous one is saved
    ahead.rendered.reset();
}

std::vector<SensorSample> RecordingPlan::sampleSensors(Frame& frame, const Schedule::Due& due,
                                                       bool trainingCamerasOnly) const {
    const Scene& scene = *frame.scene();
    const AnnotationOptions filters{needs_.solids, needs_.uprights, config_.number("record/min_box"),
                                    config_.number("record/min_visible"),
                                    config_.word("record/boxes") == "whole"};
    std::vector<SensorSample> sensorSamples;
    for (const auto& [index, number] : due.readings) {
        const RecordedSensor& recorded = setup_.sensors[index];
        if (trainingCamerasOnly && !recorded.forTraining)
            continue;
        const Sensor& sensor = scene.world().sensors[recorded.sensor - document_.world().sensors.data()];
        frame.setRate(recorded.rate);
        SensorSample& sample = sensorSamples.emplace_back(
            SensorSample{&recorded, number,
                         worldFromSensorOf(sensor, {kindOf(sensor), sensor.settings}, scene.placement()),
                         frame.measure(sensor)});
        sample.annotatedImages =
            annotatedImagesOf(scene, recorded.stem, sample.measurement, filters, sensorSamples);
    }
    return sensorSamples;
}

SampledScene RecordingPlan::sceneOf(uint64_t frame, double time, Diagnostics& problems) const {
    return randomiser_ ? randomiser_->take(frame, time, problems)
                       : SampledScene{document_.snapshot().world, document_.assets(), {.time = time}};
}

RecordingPlan::Captured RecordingPlan::capture(const SampledScene& sampled, const Schedule::Due& due) const {
    std::optional<PhotoOptions> photo = photo_;
    if (photo && sampled.illumination)
        photo->illumination = sampled.illumination;
    const FrameOptions options{.seed = config_.whole("record/seed"),
                               .measure = {.clouds = needs_.clouds,
                                           .depthClouds = config_.word("record/clouds") == "all",
                                           .amodal = needs_.amodal,
                                           .amodalMasks = needs_.amodalMasks,
                                           .annotations = true,
                                           .trueDepth = needs_.trueDepth,
                                           .defaultRate = defaultRateOf(setup_.sensors),
                                           .photo = photo}};
    Frame frame(sampled.world, *sampled.assets, sampled.overrides, options);
    const Scene& scene = *frame.scene();
    const auto sensorOf = [&](const RecordedSensor& recorded) -> const Sensor& {
        return sampled.world->sensors[recorded.sensor - document_.world().sensors.data()];
    };

    Captured captured;
    Instant& instant = captured.instant;
    if (needs_.transforms) {
        instant.transforms = tree_.movingTransforms(scene.placement());
        const Timeline timeline(sampled.world, *sampled.assets, sampled.overrides);
        instant.odometry = tree_.odometryAt(timeline);
        instant.joints = tree_.jointStatesAt(*sampled.world, timeline);
    }
    const auto lidar = std::ranges::find_if(setup_.sensors, &RecordedSensor::isLidar);
    const bool wanted = std::ranges::count(formats_, Holds::ImagesAndLidar, &DatasetFormat::holds) > 0;
    if (wanted && lidar != setup_.sensors.end() &&
        std::ranges::any_of(due.readings,
                            [&](const auto& reading) { return setup_.sensors[reading.first].forTraining; }))
        instant.lidar = compensatedScanOf(frame, sensorOf(*lidar), options);

    std::map<std::string, Settings, std::less<>> pinholes;
    if (std::ranges::any_of(formats_, &DatasetFormat::needsPinholes))
        for (const RecordedSensor& recorded : setup_.sensors)
            if (Settings settings = pinholeSettingsFor(sensorOf(recorded));
                recorded.forTraining && !settings.empty())
                pinholes[recorded.sensor->id] = std::move(settings);
    if (!pinholes.empty()) {
        Frame rectified = frame.variant(std::move(pinholes), options);
        Instant& own = std::ranges::all_of(formats_, &DatasetFormat::needsPinholes)
                           ? instant
                           : captured.rectified.emplace(instant);
        own.sensorSamples = sampleSensors(rectified, due, true);
        if (!captured.rectified)
            return captured;
    }
    instant.sensorSamples = sampleSensors(frame, due, false);
    for (SensorSample& sample : instant.sensorSamples)
        if (sample.sensor->isLidar && std::ranges::count(formats_, Holds::Lidars, &DatasetFormat::holds) > 0)
            sample.compensatedScan = compensatedScanOf(frame, sensorOf(*sample.sensor), options);
    if (markerFinder_)
        addDetectedMarkers(*markerFinder_, scene, instant);
    return captured;
}

double recordedRateOf(const World& world, const DatasetConfig& config, const Sensor& sensor) {
    std::vector<RecordedSensor> all;
    for (const Sensor& each : world.sensors)
        if (canMeasure(each))
            all.push_back({.sensor = &each, .isCamera = isCamera(each), .isLidar = isLidar(each)});
    chooseRates(all, world, config);
    return std::ranges::find(all, &sensor, &RecordedSensor::sensor)->rate;
}

DatasetConfig withLap(DatasetConfig config, const World& world) {
    if (world.road && world.duration() > 1e-3 && !config.has("record/frames") &&
        !config.has("record/seconds"))
        config.change({"record/seconds", formatNumber(std::min(world.duration(), 1e6), 6)});
    return config;
}

} // namespace rigsight
