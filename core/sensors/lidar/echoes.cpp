#include "core/sensors/lidar/echoes.h"

#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/sensors/lidar/timed_sweep.h"

namespace rigsight {
namespace {

constexpr size_t raysInWideBeam = 4;

/// Returns a whole copy of the pattern for each ray that samples a beam's width.
std::vector<Vec3f> raysOfWideBeams(const std::vector<Vec3f>& axes, float divergence) {
    // A tilted square, so that an upright or a level edge meets its corners one at a time.
    const std::array<Vec2f, raysInWideBeam> corners{{{-3, 1}, {1, 3}, {3, -1}, {-1, -3}}};
    std::vector<Vec3f> rays(axes.size() * raysInWideBeam);
    parallelForEach(axes.size(), [&](size_t i) {
        const Vec3f side = std::abs(axes[i].z()) < 0.999F ? Vec3f(Vec3f::UnitZ().cross(axes[i]).normalized())
                                                          : axes[i].unitOrthogonal();
        const Vec3f up = axes[i].cross(side);
        for (size_t ray = 0; ray < raysInWideBeam; ++ray)
            rays[ray * axes.size() + i] =
                (axes[i] + (side * corners[ray].x() + up * corners[ray].y()) * (divergence / 8)).normalized();
    });
    return rays;
}

/// The light that one beam gets back from one surface.
struct Echo {
    float range = 0;
    float reflectivity = 0; ///< Relative to a white surface that faces and fills the beam.
    float signal = 0;       ///< Relative to the limit of detection.
    size_t ray = 0;         ///< The nearest of its rays.
};

class EchoDetector {
public:
    EchoDetector(const Capture& capture, const Returns& returns, size_t raysInBeam)
        : returns_(returns),
          raysInBeam_(raysInBeam),
          beams_(returns.ranges.size() / raysInBeam),
          key_(mixKey(capture.noiseKey, "echoes")),
          divergence_(static_cast<float>(capture.config.number("lidar/divergence"))),
          darkRange_(static_cast<float>(capture.config.number("lidar/dark_range"))),
          weakNoise_(static_cast<float>(capture.config.number("lidar/weak_noise"))),
          dropsOut_(capture.options.noise && darkRange_ > 0) {
        // A lidar that states no limit is taken to reach its farthest range on a surface of 80%.
        if (darkRange_ == 0)
            darkRange_ = static_cast<float>(std::min(capture.config.number("lidar/range/max"), 1e5) / 3);
    }

    /// Writes a beam's detected echoes from the nearest, and returns how many there are.
    size_t detect(size_t beam, std::array<Echo, raysInWideBeam>& echoes) const {
        const size_t found = group(beam, echoes);
        size_t detected = 0;
        for (size_t i = 0; i < found; ++i) {
            Echo echo = echoes[i];
            // A receiver is focused far away, so that the inverse square law holds only beyond this range.
            const float focus = 0.3F * darkRange_;
            echo.signal = 10 * echo.reflectivity * (darkRange_ * darkRange_ + focus * focus) /
                          (echo.range * echo.range + focus * focus);
            if (dropsOut_) {
                const auto [fading, error] = gaussianPair(mixKey(key_, beam * raysInWideBeam + i));
                if (echo.signal < 1 + 0.3F * fading || echo.signal == 0)
                    continue;
                echo.range += weakNoise_ / std::sqrt(std::max(echo.signal, 1.0F)) * error;
            }
            echoes[detected++] = echo;
        }
        return detected;
    }

private:
    float reflectivityOf(size_t ray) const {
        return returns_.reflectance.size() == 0 ? 1
                                                : std::max(returns_.reflectance[ray] * returns_.facing[ray],
                                                           returns_.laserRetro[ray] / 100);
    }

    /// Merges the rays whose pulses overlap.
    size_t group(size_t beam, std::array<Echo, raysInWideBeam>& echoes) const {
        constexpr float pulseLength = 0.3F; // metres
        std::array<std::pair<float, size_t>, raysInWideBeam> rays;
        for (size_t i = 0; i < raysInWideBeam; ++i)
            rays[i] = {i < raysInBeam_ ? std::abs(returns_.ranges[i * beams_ + beam]) : INFINITY,
                       i * beams_ + beam};
        std::ranges::sort(rays);
        size_t count = 0;
        float reach = -1;
        for (const auto& [range, ray] : rays) {
            if (std::isinf(range))
                break;
            if (range > reach)
                echoes[count++] = {range, 0, 0, ray};
            Echo& echo = echoes[count - 1];
            const float share = reflectivityOf(ray) / static_cast<float>(raysInBeam_);
            echo.reflectivity += share;
            echo.range += echo.reflectivity > 0 ? (range - echo.range) * share / echo.reflectivity : 0;
            // On a slanted surface, the rays of one beam lie far apart.
            reach = raysInBeam_ == 1
                        ? range
                        : range + pulseLength + range * divergence_ / std::max(returns_.facing[ray], 0.02F);
        }
        return count;
    }

    const Returns& returns_;
    size_t raysInBeam_, beams_;
    uint64_t key_;
    float divergence_, darkRange_, weakNoise_;
    bool dropsOut_;
};

} // namespace

std::vector<Echoes> echoesOf(const Capture& capture, const ScanPattern& pattern) {
    const Config& config = capture.config;
    const auto divergence = static_cast<float>(config.number("lidar/divergence"));
    const std::string mode = config.text("lidar/returns");
    const bool isDual = divergence > 0 && mode == "dual";
    const bool isWide = isDual || (divergence > 0 && capture.options.noise);
    const std::string intensity = config.text("lidar/intensity");
    const bool isRetro = intensity == "laser_retro";
    Beams beams{pattern.columns,
                isWide ? raysOfWideBeams(pattern.directions, divergence) : pattern.directions,
                config.number("lidar/range/min"),
                config.number("lidar/range/max"),
                static_cast<uint32_t>(config.number("lidar/visibility_mask")),
                !capture.options.as,
                capture.options.inspected || config.flag("lidar/labels"),
                isWide || !isRetro || config.number("lidar/dark_range") > 0};
    const std::vector<Vec3f> aimed = beams.directions;
    const Returns returns = traceTimedSweep(capture, beams, pattern.times);

    const int rows = static_cast<int>(pattern.directions.size()) / pattern.columns;
    std::vector<Echoes> result(isDual ? 2 : 1);
    for (Echoes& each : result)
        each = {{pattern.columns, rows, INFINITY},
                pattern.directions,
                {pattern.columns, rows, 0},
                beams.findsLabels ? Image<LabelPixel>(pattern.columns, rows, {0, 0}) : Image<LabelPixel>()};
    const EchoDetector detector(capture, returns, isWide ? raysInWideBeam : 1);
    const bool isSignal = intensity == "signal";
    const bool takesFirst = mode == "first";
    const bool takesLast = mode == "last";
    const auto rankOf = [&](const Echo& echo) {
        const float byRange = takesFirst ? echo.range : -echo.range;
        return takesFirst || takesLast ? byRange : -echo.signal;
    };
    parallelForEach(pattern.directions.size(), [&](size_t beam) {
        std::array<Echo, raysInWideBeam> all;
        const std::span echoes(all.data(), detector.detect(beam, all));
        std::ranges::sort(echoes, {}, rankOf);
        if (echoes.empty() && returns.ranges[beam] < 0)
            result.front().ranges[beam] = -INFINITY;
        for (size_t i = 0; i < std::min(echoes.size(), result.size()); ++i) {
            constexpr float photonsAtLimit = 6;
            const auto [range, reflectivity, signal, ray] = echoes[i];
            const float physical = isSignal ? photonsAtLimit * signal : std::min(100 * reflectivity, 255.0F);
            result[i].ranges[beam] = range;
            result[i].directions[beam] += beams.directions[ray] - aimed[ray];
            result[i].intensities[beam] = isRetro ? returns.laserRetro[ray] : physical;
            if (beams.findsLabels)
                result[i].labels[beam] = returns.labels[ray];
        }
    });
    return result;
}

} // namespace rigsight
