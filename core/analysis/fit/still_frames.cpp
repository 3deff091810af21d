#include "core/analysis/fit/still_frames.h"

#include "core/analysis/fit/quantiles.h"
#include "core/base/threads/parallel.h"
#include "core/render/matrices.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

/// Returns the RMS of the values within five deviations, which integer levels and outliers both leave right.
double clippedRmsOf(const cv::Mat1f& values) {
    const cv::Mat1f sizes(cv::abs(values));
    const double limit = 5 / 1.645 * quantileOf({sizes.begin(), sizes.end()}, 0.9);
    return std::sqrt(cv::mean(sizes.mul(sizes), sizes <= limit)[0]);
}

cv::Mat1f thinnedFrameOf(const RealStream& stream, size_t index) {
    constexpr double mostPixels = 500'000;
    const Image<float> values = stream.valuesAt(index);
    const double scale = 1 / std::ceil(std::sqrt(static_cast<double>(values.size()) / mostPixels));
    cv::Mat1f frame;
    cv::resize(matrixOf(values), frame, {}, scale, scale, cv::INTER_NEAREST);
    cv::patchNaNs(frame);
    return frame;
}

/// Noise is fine-grained and about the same everywhere, but motion shows in broad patches or along edges.
bool differByNoiseAlone(const cv::Mat1f& first, const cv::Mat1f& second, double step) {
    constexpr int smallestSide = 16;
    if (first.size() != second.size() || std::min(first.rows, first.cols) < smallestSide)
        return false;
    cv::Mat1f change(second - first);
    change -= cv::mean(change);
    const double noise = clippedRmsOf(change);
    cv::Mat1f broad;
    cv::blur(change, broad, {8, 8});
    cv::Mat1f edges;
    cv::blur(first + second, edges, {3, 3});
    cv::morphologyEx(edges, edges, cv::MORPH_GRADIENT, cv::Mat());
    const cv::Mat isEdge = edges >= quantileOf({edges.begin(), edges.end()}, 0.95);
    return clippedRmsOf(broad) < 0.6 * noise + 0.1 * step &&
           cv::mean(cv::abs(change) > 3 * noise + step, isEdge)[0] < 0.2 * 255;
}

} // namespace

StillFrames stillFramesOf(const RealStream& stream, size_t most, double step) {
    constexpr size_t fewest = 3;
    constexpr size_t mostTries = 8;
    StillFrames still;
    for (const size_t start : stream.spread(mostTries)) {
        std::vector frames{thinnedFrameOf(stream, start)};
        for (size_t index = start + 1; index < stream.source->size() && frames.size() < most; ++index) {
            throwIfCancelled();
            cv::Mat1f next = thinnedFrameOf(stream, index);
            if (!differByNoiseAlone(frames.front(), next, step))
                break;
            frames.push_back(next);
        }
        if (frames.size() >= fewest && frames.size() > still.frames.size())
            still.frames = std::move(frames);
        if (still.frames.size() >= std::min(most, stream.source->size() - start))
            break;
    }
    if (still.frames.empty())
        return still;
    still.mean = cv::Mat1f(still.frames[0].size(), 0.0F);
    for (const cv::Mat1f& frame : still.frames)
        cv::scaleAdd(frame - still.frames[0], 1.0 / static_cast<double>(still.frames.size()), still.mean,
                     still.mean);
    still.mean += still.frames[0];
    const double noise = std::max(clippedRmsOf(cv::Mat1f(still.frames.front() - still.mean)),
                                  clippedRmsOf(cv::Mat1f(still.frames.back() - still.mean)));
    still.isQuiet = cv::Mat1b(still.mean.size(), 255);
    for (const cv::Mat1f& frame : still.frames)
        still.isQuiet.setTo(0, cv::abs(frame - still.mean) > 10 * noise + step);
    return still;
}

SpatialNoise spatialNoiseOf(const cv::Mat1f& image, int stride) {
    if (std::min(image.rows, image.cols) <= 2 * stride)
        return {NAN, NAN};
    // The result is transposed, so a second call works along the other axis.
    const auto curvatureOf = [&](const cv::Mat1f& values) {
        const int width = values.cols - 2 * stride;
        const cv::Mat1f middle = values.colRange(stride, stride + width);
        return cv::Mat1f(cv::Mat1f((values.colRange(0, width) - middle) +
                                   (values.colRange(2 * stride, values.cols) - middle))
                             .t() /
                         std::sqrt(6));
    };
    const cv::Mat1f byColumn = curvatureOf(image);
    const double pixels = clippedRmsOf(curvatureOf(byColumn));
    // The scene's outlines are clipped, or an upright one would count as a column's offset.
    const double limit = 3 * clippedRmsOf(byColumn);
    cv::Mat1f means;
    cv::reduce(cv::max(cv::min(byColumn, limit), -limit), means, 1, cv::REDUCE_AVG);
    return {pixels,
            std::sqrt(std::max(std::pow(clippedRmsOf(means), 2) - pixels * pixels / image.rows, 0.0))};
}

} // namespace rigsight
