#include "core/sensors/noise/gaussian_noise.h"

#include "core/base/random/gaussians.h"
#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"

#include <bit>

namespace rigsight {
namespace {

template <typename Value>
Value withNoise(Value value, float noise) {
    if constexpr (std::is_floating_point_v<Value>) {
        return value + noise;
    } else {
        constexpr auto full = static_cast<float>(std::numeric_limits<Value>::max());
        // Adding 2^23 leaves no bits for a fraction, so it rounds as lrint does but can be vectorised.
        constexpr float rounder = 0x1p23F;
        const float level = std::min(full, std::max(0.0F, static_cast<float>(value) + noise * full));
        return static_cast<Value>(std::bit_cast<uint32_t>(level + rounder));
    }
}

/// Applies the noise's mean, deviation and power to draws of the standard normal distribution.
void shapeDraws(GaussianNoise noise, std::span<float> draws) {
    for (float& draw : draws)
        draw = noise.mean + noise.deviation * draw;
    if (noise.power != 1)
        for (float& draw : draws)
            draw = std::copysign(std::pow(std::abs(draw), noise.power), draw);
}

template <typename Value>
void addToValues(const GaussianNoise& noise, std::span<Value> values) {
    parallelFor((values.size() + gaussianRun - 1) / gaussianRun, [&](size_t run) {
        const size_t first = run * gaussianRun;
        const std::span<Value> part = values.subspan(first, std::min(gaussianRun, values.size() - first));
        std::array<float, gaussianRun> amounts;
        fillGaussians(noise.key, first, amounts);
        shapeDraws(noise, amounts);
#pragma omp simd
        for (size_t i = 0; i < part.size(); ++i)
            part[i] = withNoise(part[i], amounts[i]);
    });
}

} // namespace

std::optional<GaussianNoise> GaussianNoise::of(const Capture& capture, std::string_view stream,
                                               const std::string& holder) {
    const Config& config = capture.config;
    if (!capture.options.noise || !config.has(holder + "/noise/type") ||
        config.text(holder + "/noise/type") == "none")
        return std::nullopt;
    GaussianNoise noise{static_cast<float>(config.number(holder + "/noise/mean")),
                        static_cast<float>(config.number(holder + "/noise/stddev")),
                        mixKey(capture.noiseKey, stream)};
    if (stream == "depth" && capture.options.imitates(Dialect::Classic))
        return std::nullopt;
    noise.sameInAllChannels = capture.options.as != nullptr;
    noise.power = stream == "picture" && capture.options.imitates(Dialect::Gz) ? 2.1F : 1;
    return noise.mean == 0 && noise.deviation == 0 ? std::nullopt : std::optional(noise);
}

void GaussianNoise::addTo(Image<Rgb8>& image) const {
    if (!sameInAllChannels)
        return addToValues(*this,
                           std::span(reinterpret_cast<uint8_t*>(image.data()), image.size() * sizeof(Rgb8)));
    parallelForEach(image.size(), [&](size_t i) {
        float amount = gaussianPair(mixKey(key, i)).first;
        shapeDraws(*this, {&amount, 1});
        image[i] = {withNoise(image[i].r, amount), withNoise(image[i].g, amount),
                    withNoise(image[i].b, amount)};
    });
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
