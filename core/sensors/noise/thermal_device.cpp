#include "core/sensors/noise/thermal_device.h"

#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/sensors/display/false_colour.h"

#include <numeric>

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
        deviation("netd", "NETD",
                  "The standard deviation of the noise that is new in each frame, as in 50mK."),
        deviation("fixed_pattern", "Fixed pattern", "The standard deviation of each pixel's fixed offset."),
        deviation("column_pattern", "Column pattern",
                  "The standard deviation of each column's fixed offset."),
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

void addThermalNoise(const Capture& capture, Image<float>& kelvin) {
    const auto netd = static_cast<float>(capture.config.number("thermal/netd"));
    const auto perPixel = static_cast<float>(capture.config.number("thermal/fixed_pattern"));
    const auto perColumn = static_cast<float>(capture.config.number("thermal/column_pattern"));
    if (!capture.options.noise || netd + perPixel + perColumn == 0)
        return;
    const auto draw = [](float deviation, uint64_t key, size_t index) {
        return deviation == 0 ? 0 : deviation * gaussianPair(mixKey(key, index)).first;
    };
    const uint64_t frame = mixKey(capture.noiseKey, "netd");
    const uint64_t pixels = mixKey(capture.deviceKey, "pixels");
    const uint64_t columns = mixKey(capture.deviceKey, "columns");
    parallelForEach(kelvin.size(), [&](size_t i) {
        kelvin[i] +=
            draw(netd, frame, i) + draw(perPixel, pixels, i) + draw(perColumn, columns, i % kelvin.width());
    });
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
