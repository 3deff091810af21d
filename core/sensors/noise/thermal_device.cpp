#include "core/sensors/noise/thermal_device.h"

#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/render/matrices.h"
#include "core/render/passes/shutter.h"
#include "core/render/passes/temperature_pass.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/display/false_colour.h"
#include "core/sensors/noise/noise_fields.h"

#include <numeric>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

using namespace std::string_literals;

Param coreParam(const std::string& name, Param param) {
    param.key = "thermal/" + name;
    param.group = "Thermal";
    param.path = "camera/rigsight:thermal/" + name;
    return param;
}

Param deviation(const std::string& name, std::string label, std::string help) {
    return coreParam(name, {.label = std::move(label),
                            .unit = Unit::Millikelvin,
                            .min = 0,
                            .max = 1000,
                            .slider = {0, 0.5},
                            .help = std::move(help)});
}

Param durationParam(const std::string& name, std::string label, Unit unit, double initial, std::string help) {
    return coreParam(name, {.label = std::move(label),
                            .unit = unit,
                            .initial = initial,
                            .min = 0,
                            .max = 1e5,
                            .help = std::move(help)});
}

Image<float> apparentTemperatures(const Capture& capture, const Scene& scene, const View& view,
                                  const HitBuffer& hits) {
    Image<float> kelvin = renderTemperature(scene, view, hits);
    if (!capture.options.as)
        addSurroundings(kelvin, scene, view, hits);
    return kelvin;
}

/// Returns how many past instants a detector with that time constant must average; 0 if the image is still.
int instantsOfLag(const Capture& capture, const View& view, const ViewIn& viewIn, double timeConstant) {
    constexpr double mostInstants = 12;
    const auto travel = timeConstant > 0
                            ? travelInImage(capture.renderer.scene(), *capture.renderer.hits(view),
                                            capture.timeline.at(capture.timeline.time() - 1.5 * timeConstant),
                                            viewIn, 3 * timeConstant)
                            : std::nullopt;
    return travel ? static_cast<int>(std::clamp(std::ceil(*travel), 1.0, mostInstants)) : 0;
}

constexpr size_t histogramBins = 4096;

/// Plateau histogram equalisation, as in FLIR's cores. Returns a level from 0 to 1 for each bin, in
/// proportion to the pixels below it. Each bin's count is capped, or a uniform background would take all the
/// contrast.
std::vector<float> equalised(const Image<uint16_t>& bins) {
    constexpr float plateau = 0.02F;
    std::vector<float> counts(histogramBins);
    for (const uint16_t bin : bins.pixels())
        counts[bin] = std::min(counts[bin] + 1, std::max(1.0F, plateau * static_cast<float>(bins.size())));
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    const float coldest = counts.front();
    const float span = std::max(counts.back() - coldest, 1.0F);
    for (float& count : counts)
        count = (count - coldest) / span;
    return counts;
}

} // namespace

std::vector<Param> thermalDeviceParams() {
    return {
        coreParam(
            "blur",
            {.label = "Blur",
             .unit = Unit::Pixel,
             .min = 0,
             .max = 50,
             .slider = {0, 3},
             .help = "The standard deviation of the lens's blur. It makes a small hot object read cooler."}),
        durationParam("time_constant", "Lag", Unit::Millisecond, 0,
                      "The detector's time constant, as in 10ms. What moves leaves a trail."),
        deviation("netd", "NETD", "The standard deviation of each pixel's temporal noise, as in 50mK."),
        deviation("column_noise", "Column noise",
                  "The standard deviation of the temporal noise that a column's pixels share."),
        durationParam("noise_time", "Noise time", Unit::Second, 0,
                      "The correlation time of the temporal noise, which a camera's own filter causes. With "
                      "0, it is new in each frame."),
        deviation("fixed_pattern", "Fixed pattern", "The standard deviation of each pixel's fixed offset."),
        deviation("column_pattern", "Column pattern",
                  "The standard deviation of each column's fixed offset."),
        deviation("drift", "Drift",
                  "The standard deviation of the offset that builds up between two shutter corrections."),
        durationParam("correction_period", "Shutter period", Unit::Second, 180,
                      "The time between flat-field corrections, each of which resets the drift."),
        coreParam("gain",
                  {.label = "Gain",
                   .type = ParamType::Choice,
                   .initial = "none"s,
                   .choices = {{"none", "None"},
                               {"fixed", "Fixed"},
                               {"linear", "Automatic"},
                               {"equalised", "Automatic, equalised", {"equalized"}}},
                   .help = "Adds an image for display. Its range is the minimum to the maximum setting, or "
                           "each frame's coldest to hottest pixel, or its histogram is equalised."}),
        coreParam("palette", {.label = "Palette",
                              .type = ParamType::Choice,
                              .initial = "white_hot"s,
                              .appliesWhen = [](const Config& c) { return c.text("thermal/gain") != "none"; },
                              .choices = {{"white_hot", "White hot"},
                                          {"black_hot", "Black hot"},
                                          {"iron", "Iron"},
                                          {"rainbow", "Rainbow"},
                                          {"hot", "Glowing"}},
                              .needs = {"thermal/gain", "linear"},
                              .help = "The palette of the display image."}),
    };
}

Image<float> senseTemperatures(const Capture& capture, const View& view) {
    const Scene& now = capture.renderer.scene();
    const double blur = capture.config.number("thermal/blur");
    const double timeConstant = capture.config.number("thermal/time_constant");
    const auto viewIn = [&](const Placement& placement) {
        View moved = view;
        moved.worldFromOptical = worldFromOpticalOf(capture.sensor, capture.config, placement);
        return moved;
    };
    const int instants = instantsOfLag(capture, view, viewIn, timeConstant);
    Image<float> kelvin = apparentTemperatures(capture, now, view, *capture.renderer.hits(view));
    if (blur == 0 && instants == 0)
        return kelvin;
    // What mixes is radiation, which grows with the fourth power of temperature.
    cv::Mat1f power;
    cv::pow(matrixOf(kelvin), 4, power);
    for (int i = 0; i < instants; ++i) {
        // Each instant stands for an equal share of the exponential response.
        const double age =
            std::min(-timeConstant * std::log(1 - (i + 0.5) / instants), capture.timeline.time());
        const auto scene = capture.timeline.sceneAt(-age, now.origin());
        const View then = viewIn(scene->placement());
        cv::Mat1f earlier;
        cv::pow(matrixOf(apparentTemperatures(capture, *scene, then, traceView(*scene, then))), 4, earlier);
        cv::accumulateWeighted(earlier, power, 1.0 / (i + 1));
    }
    if (blur > 0)
        cv::GaussianBlur(power, power, {}, blur, blur, cv::BORDER_REPLICATE);
    std::ranges::transform(power, kelvin.data(), [](float fourth) { return std::sqrt(std::sqrt(fourth)); });
    return kelvin;
}

void addThermalNoise(const Capture& capture, Image<float>& kelvin) {
    if (!capture.options.noise)
        return;
    const auto setting = [&](const std::string& name) { return capture.config.number("thermal/" + name); };
    const int width = kelvin.width();
    // A field of one row is shared by each column's pixels.
    const auto add = [&](double deviation, const auto& makeField) {
        if (deviation > 0) {
            const Image<float> field = makeField();
            cv::scaleAdd(cv::repeat(matrixOf(field), kelvin.height() / field.height(), 1), deviation,
                         matrixOf(kelvin), matrixOf(kelvin));
        }
    };
    const double time = capture.timeline.time();
    const auto temporal = [&](int height, std::string_view name) {
        const double correlationTime = setting("noise_time");
        return correlationTime > 1e-4
                   ? gaussMarkovNoise(width, height, time, correlationTime, mixKey(capture.deviceKey, name))
                   : whiteNoise(width, height, mixKey(capture.noiseKey, name));
    };
    add(setting("netd"), [&] { return temporal(kelvin.height(), "netd"); });
    add(setting("column_noise"), [&] { return temporal(1, "column noise"); });
    add(setting("fixed_pattern"),
        [&] { return whiteNoise(width, kelvin.height(), mixKey(capture.deviceKey, "pixels")); });
    add(setting("column_pattern"),
        [&] { return whiteNoise(width, 1, mixKey(capture.deviceKey, "columns")); });

    // The housing warms unevenly, so most of the drift is smooth, and the rest differs from pixel to pixel.
    const double corrections = time / std::max(setting("correction_period"), 1e-3);
    const double drift = setting("drift") * (corrections - std::floor(corrections));
    const uint64_t key = mixKey(mixKey(capture.deviceKey, "drift"), static_cast<uint64_t>(corrections));
    add(drift * 0.95,
        [&] { return correlatedNoise(width, kelvin.height(), Vec2::Constant(width / 2.0), {key}); });
    add(drift * 0.31, [&] { return whiteNoise(width, kelvin.height(), mixKey(key, "pixels")); });
}

std::optional<ImageReading> displayOf(const Config& config, const Image<float>& kelvin) {
    const std::string gain = config.text("thermal/gain");
    if (gain == "none")
        return std::nullopt;
    auto [coldest, hottest] = std::ranges::minmax(kelvin.pixels());
    if (gain == "fixed") {
        coldest = static_cast<float>(config.number("thermal/min_temp"));
        hottest = static_cast<float>(config.number("thermal/max_temp"));
    }
    const float perKelvin = hottest > coldest ? (histogramBins - 1) / (hottest - coldest) : 0;
    Image<uint16_t> bins(kelvin.width(), kelvin.height());
    parallelForEach(bins.size(), [&](size_t i) {
        bins[i] = static_cast<uint16_t>(
            std::lrint(std::clamp<float>((kelvin[i] - coldest) * perKelvin, 0, histogramBins - 1)));
    });
    const std::vector<float> curve = gain == "equalised" ? equalised(bins) : std::vector<float>();
    const std::vector<Rgb8> palette = paletteNamed(config.text("thermal/palette"));
    Image<Rgb8> image(kelvin.width(), kelvin.height());
    parallelForEach(image.size(), [&](size_t i) {
        image[i] = palette[std::lrint(
            255 * (curve.empty() ? static_cast<float>(bins[i]) / (histogramBins - 1) : curve[bins[i]]))];
    });
    return ImageReading{.pixels = share(std::move(image))};
}

} // namespace rigsight
