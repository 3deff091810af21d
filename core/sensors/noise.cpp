#include "core/sensors/noise.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

namespace rigsight {
namespace {

template <typename Value>
Value withNoise(Value value, float noise) {
    if constexpr (std::is_floating_point_v<Value>) {
        return value + noise;
    } else {
        constexpr auto full = static_cast<float>(std::numeric_limits<Value>::max());
        return static_cast<Value>(
            std::lrint(std::min(full, std::max(0.0F, static_cast<float>(value) + noise * full))));
    }
}

template <typename Value>
void addToValues(const GaussianNoise& noise, std::span<Value> values) {
    parallelForEach((values.size() + 1) / 2, [&](size_t pair) {
        const size_t i = 2 * pair;
        const auto [first, second] = gaussianPair(mixKey(noise.key, i));
        values[i] = withNoise(values[i], noise.mean + noise.deviation * first);
        if (i + 1 < values.size())
            values[i + 1] = withNoise(values[i + 1], noise.mean + noise.deviation * second);
    });
}

} // namespace

std::optional<GaussianNoise> GaussianNoise::of(const Capture& capture, std::string_view stream) {
    const Config& config = capture.config;
    if (!capture.options.noise || !config.has("camera/noise/type") ||
        config.text("camera/noise/type") == "none")
        return std::nullopt;
    const GaussianNoise noise{static_cast<float>(config.number("camera/noise/mean")),
                              static_cast<float>(config.number("camera/noise/stddev")),
                              mixKey(capture.noiseKey, stream)};
    return noise.mean == 0 && noise.deviation == 0 ? std::nullopt : std::optional(noise);
}

void GaussianNoise::addTo(Image<Rgb8>& image) const {
    addToValues(*this, std::span(reinterpret_cast<uint8_t*>(image.data()), image.size() * sizeof(Rgb8)));
}

void GaussianNoise::addTo(Image<uint8_t>& image) const {
    addToValues(*this, image.pixels());
}

void GaussianNoise::addTo(Image<uint16_t>& image) const {
    addToValues(*this, image.pixels());
}

void GaussianNoise::addTo(Image<float>& image) const {
    addToValues(*this, image.pixels());
}

} // namespace rigsight
