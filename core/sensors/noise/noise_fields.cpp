#include "core/sensors/noise/noise_fields.h"

#include "core/base/random/gaussians.h"
#include "core/base/random/keyed_random.h"
#include "core/render/matrices.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

/// Returns the filter that gives white noise that correlation length, and keeps its variance.
cv::Mat1f correlatingKernel(double length) {
    const double sigma = std::max(length / 2, 0.01);
    const cv::Mat1f kernel =
        cv::getGaussianKernel(2 * static_cast<int>(std::ceil(2.5 * sigma)) + 1, sigma, CV_32F);
    return kernel / cv::norm(kernel);
}

} // namespace

Image<float> whiteNoise(int width, int height, uint64_t key) {
    Image<float> noise(width, height);
    std::array<float, gaussianRun> draws{};
    for (size_t first = 0; first < noise.size(); first += gaussianRun) {
        fillGaussians(key, first, draws);
        std::copy_n(draws.begin(), std::min(gaussianRun, noise.size() - first), &noise[first]);
    }
    return noise;
}

NoiseKeys NoiseKeys::of(std::string_view name) const {
    return {mixKey(fresh, name), mixKey(fixed, name), fixedShare};
}

Image<float> correlatedNoise(int width, int height, const Vec2& length, const NoiseKeys& keys) {
    // Smooth noise loses nothing by being made on a coarser grid.
    const Eigen::Array2i step = (length.array() / 3).floor().max(1).cast<int>();
    const cv::Mat1f across = correlatingKernel(length.x() / step.x());
    const cv::Mat1f down = correlatingKernel(length.y() / step.y());
    const cv::Rect inside(across.rows / 2, down.rows / 2, width / step.x() + 1, height / step.y() + 1);
    const cv::Size padded(inside.width + across.rows, inside.height + down.rows);
    const Image<float> white = whiteNoise(padded.width, padded.height, keys.fresh);
    if (keys.fixedShare > 0)
        cv::addWeighted(matrixOf(white), std::sqrt(1 - keys.fixedShare),
                        matrixOf(whiteNoise(padded.width, padded.height, keys.fixed)),
                        std::sqrt(keys.fixedShare), 0, matrixOf(white));
    cv::Mat1f smooth;
    cv::sepFilter2D(matrixOf(white)(inside), smooth, CV_32F, across, down);
    cv::Mat1f enlarged;
    cv::resize(smooth, enlarged, {}, step.x(), step.y(), cv::INTER_CUBIC);
    Image<float> noise(width, height);
    enlarged(cv::Rect(0, 0, width, height)).copyTo(matrixOf(noise));
    return noise;
}

Image<float> gaussMarkovNoise(int width, int height, double time, double correlationTime, uint64_t key) {
    constexpr double ticksInCorrelationTime = 128;
    const auto wanted =
        static_cast<uint64_t>(std::llround(std::max(time, 0.0) / correlationTime * ticksInCorrelationTime));
    const auto draw = [&](uint64_t tick) { return whiteNoise(width, height, mixKey(key, tick)); };
    // Instants four correlation times apart are drawn independently, and the span between them is bisected.
    uint64_t span = 512;
    uint64_t from = wanted / span * span;
    Image<float> first = draw(from);
    Image<float> last = draw(from + span);
    while (from != wanted) {
        span /= 2;
        const double kept = std::exp(-static_cast<double>(span) / ticksInCorrelationTime);
        const auto ofEnds = static_cast<float>(kept / (1 + kept * kept));
        const auto ofDraw = static_cast<float>(std::sqrt((1 - kept * kept) / (1 + kept * kept)));
        Image<float> middle = draw(from + span);
        for (size_t i = 0; i < middle.size(); ++i)
            middle[i] = (first[i] + last[i]) * ofEnds + middle[i] * ofDraw;
        const bool isLater = wanted >= from + span;
        (isLater ? first : last) = std::move(middle);
        from += isLater ? span : 0;
    }
    return first;
}

} // namespace rigsight
