#include "core/live/preview/preview.h"

#include "core/base/numbers.h"
#include "core/datasets/frame.h"
#include "core/perception/detectors.h"
#include "core/sensors/display/scan_plot.h"
#include "core/sensors/kinds.h"

#include <chrono>

namespace rigsight {
namespace {

void addPanes(Preview& preview, const Measurement& measurement, std::string_view palette) {
    size_t firstOfCamera = 0; // annotations come after the images that they describe
    for (const Reading& reading : measurement.readings) {
        if (const auto* image = std::get_if<ImageReading>(&reading.data)) {
            preview.panes.push_back({reading.name, falseColour(*image, palette), *image});
        } else if (const auto* scan = std::get_if<ScanReading>(&reading.data)) {
            ScanPlot plot = plotScan(*scan);
            preview.panes.push_back({reading.name, std::move(plot.image), std::move(plot.distances),
                                     std::move(plot.caption), plot.metresPerPixel});
        } else if (const auto* cloud = std::get_if<CloudReading>(&reading.data)) {
            preview.cloud = preview.cloud.value_or(*cloud); // a second return comes later
        } else if (const auto* boxes = std::get_if<BoxesReading>(&reading.data)) {
            if (!boxes->isAnnotation)
                preview.panes.push_back({reading.name, falseColour(boxes->image), boxes->image});
            for (; firstOfCamera < preview.panes.size(); ++firstOfCamera)
                if (!preview.panes[firstOfCamera].name.ends_with("rectified"))
                    preview.panes[firstOfCamera].truth = *boxes;
        }
    }
}

void addFindings(Preview& preview, const Scene& scene, const Measurement& measurement,
                 const Detectors& detectors) {
    Scorers unused;
    for (const CameraObservation& observation : cameraObservationsOf(scene, measurement)) {
        const auto findings =
            std::make_shared<const DetectorOutput>(detectors.look(observation, &scene, unused));
        for (PreviewPane& pane : preview.panes)
            if (pane.truth.lens && pane.truth.image.pixels == observation.image.pixels)
                pane.findings = findings;
    }
}

/// Returns the numbers to plot for a field; empty if the field is not worth plotting.
std::vector<double> plottedIn(const std::string& name, const Setting& value) {
    if (name == "time" || name == "vertical_reference" || name.starts_with("body_"))
        return {};
    if (const auto* number = std::get_if<double>(&value))
        return {*number};
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    return numbers && numbers->size() <= 16 ? *numbers : std::vector<double>();
}

void addSeries(Preview& preview, Frame& frame, const Sensor& sensor, const RecordReading& now) {
    constexpr int steps = 160;
    for (const auto& [name, value] : now.fields)
        if (const std::vector<double> numbers = plottedIn(name, value); !numbers.empty())
            preview.series.push_back({name, numbers, {steps + 1, std::vector<double>(numbers.size(), NAN)}});
    for (int step = 0; step <= steps; ++step) {
        const Measurement then = frame.recordAt(sensor, preview.span * step / steps);
        for (const auto& [name, value] : std::get<RecordReading>(then.readings.front().data).fields)
            if (const auto series = std::ranges::find(preview.series, name, &PreviewSeries::name);
                series != preview.series.end() && plottedIn(name, value).size() == series->now.size())
                series->samples[step] = plottedIn(name, value);
    }
    if (preview.series.empty())
        preview.failure = "the sensor outputs no values that can be plotted";
}

} // namespace

std::optional<Vec3> PreviewPane::pointAt(int x, int y) const {
    if (metresPerPixel > 0)
        return Vec3(image.height() / 2.0 - y, image.width() / 2.0 - x, 0) * metresPerPixel;
    const auto ray =
        truth.depth && std::isfinite(truth.depth->at(x, y)) ? truth.lens->rayThrough({x, y}) : std::nullopt;
    return ray ? std::optional<Vec3>(*ray * truth.depth->at(x, y)) : std::nullopt;
}

double shownSpanOf(const World& world) {
    return std::max(10.0, std::ceil(world.duration() * 1.2));
}

Preview previewOf(Frame& frame, const Sensor& sensor, std::string_view palette, const Detectors* detectors) {
    const auto start = std::chrono::steady_clock::now();
    Preview preview{.sensorId = sensor.id, .time = frame.time(), .span = shownSpanOf(frame.scene()->world())};
    try {
        const Measurement measurement = frame.measure(sensor);
        addPanes(preview, measurement, palette);
        if (detectors)
            addFindings(preview, *frame.scene(), measurement, *detectors);
        preview.failure = measurement.silence;
        if (preview.panes.empty() && !measurement.readings.empty())
            addSeries(preview, frame, sensor, std::get<RecordReading>(measurement.readings.front().data));
    } catch (const std::exception& error) {
        preview.failure = diagnosticOf(error).message;
    }
    preview.renderSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return preview;
}

std::optional<Settings> coarseSettings(const Sensor& sensor, Settings settings) {
    constexpr double quickPixels = 45'000;
    if (!isCamera(sensor))
        return std::nullopt;
    const Settings full = settings;
    bool shrunk = false;
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const Config config(kindOf(sensor), full, repeat);
        const Eigen::Array2d size(config.number("camera/image/width"), config.number("camera/image/height"));
        if (size.prod() * sensor.repeats < 2 * quickPixels)
            continue;
        shrunk = true;
        const Eigen::Array2d small =
            (size * std::sqrt(quickPixels / sensor.repeats / size.prod())).round().max(1);
        const auto set = [&](const std::string& key, double value) {
            settings[config.storedKey(key)] = value;
        };
        set("camera/image/width", small.x());
        set("camera/image/height", small.y());
        for (const std::string name : {"fx", "cx", "s", "fy", "cy"})
            set("camera/lens/intrinsics/" + name, config.number("camera/lens/intrinsics/" + name) *
                                                      (small / size)[name.ends_with('y') ? 1 : 0]);
        if (auto projection = parseNumbers(config.text("camera/projection"));
            projection && projection->size() == 12) {
            for (size_t i = 0; i < 8; ++i)
                (*projection)[i] *= (small / size)[i < 4 ? 0 : 1];
            settings[config.storedKey("camera/projection")] = formatNumbers(*projection);
        }
        if (config.has("camera/depth/method")) {
            settings["camera/depth/method"] = std::string("fast");
            for (const std::string name : {"correlation_x", "correlation_y", "edge_width", "lateral_noise",
                                           "disparity_noise", "disparity_step", "max_disparity"})
                set("camera/depth/" + name, config.number("camera/depth/" + name) * small.x() / size.x());
        }
        for (const char* slow :
             {"camera/image/anti_aliasing", "camera/imager/exposure_time", "camera/imager/readout_time"})
            if (config.has(slow))
                set(slow, 0);
    }
    return shrunk ? std::optional(settings) : std::nullopt;
}

} // namespace rigsight
