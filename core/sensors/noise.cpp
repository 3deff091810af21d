#include "core/sensors/noise.h"

#include "core/base/gaussians.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

#include <bit>

namespace rigsight {
namespace {

template <typename Value>
Value withNoise(Value value, float noise) {
    if constexpr (std::is_floating_point_v<Value>) {
        return value + noise;
    } else {
        constexpr auto full = static_cast<float>(std::numeric_limits<Value>::max());
        // Adding this leaves no bits for a fraction, which rounds as lrint does and works on vectors.
        constexpr float rounder = 0x1p23F;
        const float level = std::min(full, std::max(0.0F, static_cast<float>(value) + noise * full));
        return static_cast<Value>(std::bit_cast<uint32_t>(level + rounder));
    }
}

float raised(float amount, float power) {
    return std::copysign(std::pow(std::abs(amount), power), amount);
}

template <typename Value>
void addToValues(GaussianNoise noise, std::span<Value> values) {
    parallelFor((values.size() + gaussianRun - 1) / gaussianRun, [&](size_t run) {
        const size_t first = run * gaussianRun;
        const std::span<Value> part = values.subspan(first, std::min(gaussianRun, values.size() - first));
        std::array<float, gaussianRun> amounts;
        fillGaussians(noise.key, first, amounts);
        for (float& amount : amounts)
            amount = noise.mean + noise.deviation * amount;
        if (noise.power != 1)
            for (float& amount : amounts)
                amount = raised(amount, noise.power);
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

float GaussianNoise::amountOf(float draw) const {
    const float amount = mean + deviation * draw;
    return power == 1 ? amount : raised(amount, power);
}

void GaussianNoise::addTo(Image<Rgb8>& image) const {
    if (!sameInAllChannels)
        return addToValues(*this,
                           std::span(reinterpret_cast<uint8_t*>(image.data()), image.size() * sizeof(Rgb8)));
    parallelForEach(image.size(), [&](size_t i) {
        const float amount = amountOf(gaussianPair(mixKey(key, i)).first);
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
