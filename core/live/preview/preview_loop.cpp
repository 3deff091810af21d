#include "core/live/preview/preview_loop.h"

#include "core/analysis/detection/observations.h"
#include "core/base/threads/priority.h"
#include "core/datasets/frame.h"

#include "core/sensors/kinds.h"
#include "core/sensors/photo_settings.h"
#include <utility>

namespace rigsight {
namespace {

/// Returns the project's detectors. If they cannot be created, returns empty and sets `failure` to the
/// reason.
std::optional<Detectors> detectorsFor(const World& world, bool withNetwork, std::string& failure) try {
    const DatasetConfig datasetConfig = world.datasetConfig ? *world.datasetConfig : DatasetConfig();
    if (withNetwork && !datasetConfig.has("detect/model/file")) {
        failure = "Choose the ONNX model's file.";
        return std::nullopt;
    }
    return withNetwork ? Detectors(datasetConfig, false, classesOf(world))
                       : Detectors(without(datasetConfig, {"detect/model"}), false);
} catch (const Failure& refusal) {
    failure = refusal.diagnostic().text();
    return std::nullopt;
}

/// Returns the settings of those sensors that get a coarse preview first, by id. The urgent one is the first.
std::map<std::string, Settings, std::less<>> coarseSettingsFor(const PreviewLoop::Request& request,
                                                               const std::vector<const Sensor*>& sensors) {
    using enum PreviewLoop::CoarsePass;
    const auto isDragged = [&](const Sensor* sensor) {
        return std::ranges::count(request.overrides.draggedLinks, sensor->link) > 0;
    };
    const bool dragsSensors = std::ranges::any_of(sensors, isDragged);
    std::map<std::string, Settings, std::less<>> coarse;
    for (const Sensor* sensor : sensors)
        if ((request.coarsePass == All && (!dragsSensors || isDragged(sensor))) ||
            (request.coarsePass == Urgent && sensor == sensors.front()))
            if (auto settings = coarseSettings(*sensor, request.overrides.settingsOf(*sensor)))
                coarse[sensor->id] = std::move(*settings);
    return coarse;
}

} // namespace

bool PreviewOptions::wantsPhoto(const World& world, const std::string& sensorId) const {
    const auto chosen = isPhoto.find(sensorId);
    return !as && (chosen != isPhoto.end() ? chosen->second
                                           : world.datasetConfig && world.datasetConfig->has("render/photo"));
}

PreviewLoop::PreviewLoop(Listener listener)
    : listener_(std::move(listener)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

PreviewLoop::~PreviewLoop() {
    const std::scoped_lock lock(mutex_);
    thread_.request_stop();
    job_.cancelled = true;
}

void PreviewLoop::request(Request request) {
    const std::scoped_lock lock(mutex_);
    pending_ = std::move(request);
    job_.cancelled = true;
    wake_.notify_one();
}

void PreviewLoop::run(const std::stop_token& stop) {
    lowerThreadPriority();
    while (true) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, stop, [this] { return pending_.has_value(); }) || stop.stop_requested())
            return;
        const Request request = *std::exchange(pending_, std::nullopt);
        job_.cancelled = false;
        lock.unlock();
        try {
            render(request);
            listener_.onIdle(request.number);
            refine(request);
        } catch (const Cancelled&) {
            continue;
        }
    }
}

bool PreviewLoop::staysNewest() {
    std::unique_lock lock(mutex_);
    return !wake_.wait_for(lock, std::chrono::milliseconds(150), [this] { return job_.cancelled.load(); });
}

void PreviewLoop::refine(const Request& request) {
    std::vector<const Sensor*> sensors;
    for (const Sensor& sensor : request.world->sensors)
        if (canMeasure(sensor) && kindOf(sensor).findParam("camera/imager/aperture") &&
            request.options.wantsPhoto(*request.world, sensor.id))
            sensors.insert(sensor.id == request.urgentSensorId ? sensors.begin() : sensors.end(), &sensor);
    if (sensors.empty() || !staysNewest())
        return;
    const JobScope cancellable(job_);
    FrameOptions options{.measure = {.clouds = request.options.cloudsInScene || request.options.cloudsInPanel,
                                     .rectified = true,
                                     .annotations = true,
                                     .inspected = true}};
    Diagnostics notes;
    std::optional<PhotoOptions>& photo = options.measure.photo;
    try {
        photo = photoOptionsOf(*request.world, {{"render/photo", "true"}}, notes);
    } catch (const Failure& failure) {
        notes.add(failure.diagnostic());
    }
    const int finalSamples = photo ? photo->samples : 0;
    std::string detectorFailure;
    const std::optional<Detectors> detectors = detectorsFor(*request.world, false, detectorFailure);
    for (int samples = 2, done = -1; done < finalSamples; samples *= 4) {
        done = std::min(samples, finalSamples);
        if (photo)
            photo->samples = done;
        Frame frame(request.world, *request.assets, request.overrides, options);
        for (const Sensor* sensor : sensors) {
            Preview preview =
                previewOf(frame, *sensor, request.options.palette, detectors ? &*detectors : nullptr);
            preview.samples = done;
            preview.finalSamples = finalSamples;
            preview.detectorFailure = detectorFailure;
            preview.photoRemark = notes.empty() ? "" : notes.begin()->text();
            throwIfCancelled();
            listener_.onPreview(std::move(preview));
        }
    }
}

void PreviewLoop::render(const Request& request) {
    std::vector<const Sensor*> sensors;
    for (const Sensor& sensor : request.world->sensors)
        if (canMeasure(sensor))
            sensors.insert(sensor.id == request.urgentSensorId ? sensors.begin() : sensors.end(), &sensor);
    const auto coarse = coarseSettingsFor(request, sensors);

    FrameOptions options{.measure = {.clouds = request.options.cloudsInScene || request.options.cloudsInPanel,
                                     .rectified = true,
                                     .annotations = true,
                                     .inspected = true,
                                     .as = request.options.as}};
    Frame full(request.world, *request.assets, request.overrides, options);
    options.measure.clouds = options.measure.noise = false;
    Frame quick = full.variant(coarse, options);
    std::vector<std::pair<Frame*, const Sensor*>> jobs;
    for (Frame* frame : {&quick, &full})
        for (const Sensor* sensor : sensors)
            if (frame == &full || coarse.contains(sensor->id))
                jobs.emplace_back(frame, sensor);
    std::string detectorFailure;
    std::optional<Detectors> detectors = detectorsFor(*request.world, false, detectorFailure);
    const auto deliver = [&](Frame* frame, const Sensor* sensor) {
        Preview preview = previewOf(*frame, *sensor, request.options.palette,
                                    frame == &full && detectors ? &*detectors : nullptr);
        preview.coarse = frame == &quick;
        preview.detectorFailure = detectorFailure;
        listener_.onPreview(std::move(preview));
    };

    if (!jobs.empty())
        std::apply(deliver, jobs.front());
    listener_.onScene(full.scene());
    const JobScope cancellable(job_);
    for (size_t job = 1; job < jobs.size(); ++job) {
        // During a drag, the cores are left to the 3D view and the coverage.
        if (job == std::max<size_t>(coarse.size(), 1) && !request.overrides.draggedLinks.empty())
            staysNewest();
        throwIfCancelled();
        std::apply(deliver, jobs[job]);
    }
    throwIfCancelled();
    // Neural network inference is far slower than rendering, so its boxes are delivered after all the images.
    if (!request.world->datasetConfig || !request.world->datasetConfig->has("detect/model"))
        return;
    if (auto all = detectorsFor(*request.world, true, detectorFailure))
        detectors = std::move(all);
    for (const Sensor* sensor : sensors) {
        if (isCamera(*sensor))
            deliver(&full, sensor);
        throwIfCancelled();
    }
}

} // namespace rigsight
