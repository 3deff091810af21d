// Fits a thermal camera's temporal and fixed-pattern noise to frames of a still scene.

#include "core/analysis/fit/sensor_fit.h"
#include "core/analysis/fit/still_frames.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// For each lag in frames from 1, half the mean squared change of a pixel alone, and of a whole column.
Eigen::ArrayX2d temporalVariogramOf(const StillFrames& still) {
    const size_t count = still.frames.size();
    const double rows = still.mean.rows;
    Eigen::ArrayX2d variogram = Eigen::ArrayX2d::Zero(static_cast<Eigen::Index>(count * 2 / 3), 2);
    for (Eigen::Index lag = 1; lag <= variogram.rows(); ++lag)
        for (size_t i = lag; i < count; ++i) {
            cv::Mat1f change(still.frames[i] - still.frames[i - lag]);
            change -= cv::mean(change, still.isQuiet);
            change.setTo(0, ~still.isQuiet);
            cv::Mat1f columns;
            cv::reduce(change, columns, 0, cv::REDUCE_AVG);
            const double whole = cv::mean(change.mul(change), still.isQuiet)[0];
            const double shared = (cv::mean(columns.mul(columns))[0] - whole / rows) * rows / (rows - 1);
            variogram.row(lag - 1) +=
                Eigen::Array2d(whole - shared, shared) / (2.0 * static_cast<double>(count - lag));
        }
    return variogram;
}

struct TemporalNoise {
    Eigen::Array2d variances; ///< Of a pixel alone, and of a column.
    double kept;              ///< The correlation from one frame to the next.
};

TemporalNoise fitTemporalNoise(const Eigen::ArrayX2d& variogram) {
    TemporalNoise best{variogram.row(0), 0};
    // Without a correlation, later lags would add only the drift.
    if (variogram.rows() < 4 || variogram(1, 0) < 1.1 * variogram(0, 0))
        return best;
    double least = INFINITY;
    for (int step = 10; step < 198; ++step) {
        const double kept = step / 200.0;
        const Eigen::ArrayXd shape =
            1 - (Eigen::ArrayXd::LinSpaced(variogram.rows(), 1, static_cast<double>(variogram.rows())) *
                 std::log(kept))
                    .exp();
        const Eigen::ArrayX2d scales = variogram.colwise() / shape;
        if (const double error = (scales.col(0) / scales.col(0).mean() - 1).square().sum(); error < least) {
            least = error;
            best = {scales.colwise().mean(), kept};
        }
    }
    return best;
}

void fitFixedPattern(SensorFit& fit, const StillFrames& still, const TemporalNoise& temporal) {
    const auto count = static_cast<double>(still.frames.size());
    double leftInMean = 1 / count; // of the temporal variance
    for (size_t lag = 1; lag < still.frames.size(); ++lag)
        leftInMean += 2 * (count - static_cast<double>(lag)) * std::pow(temporal.kept, lag) / (count * count);
    // A pattern is the same at every stride, but the scene's own detail grows with it.
    const SpatialNoise fine = spatialNoiseOf(still.mean);
    const SpatialNoise coarse = spatialNoiseOf(still.mean, 3);
    const auto setIf = [&](bool isPattern, const std::string& key, double deviation, double temporalVariance,
                           const std::string& what) {
        const double fixed =
            std::sqrt(std::max(deviation * deviation - std::max(temporalVariance, 0.0) * leftInMean, 0.0));
        if (isPattern)
            fit.set(key, fixed);
        else
            fit.undetermined.push_back(fmt::format(
                "The fixed pattern of the {} is at most {:.0f} mK. It needs a surface of even temperature.",
                what, 1000 * fixed));
    };
    setIf(coarse.pixels <= 1.15 * fine.pixels, "thermal/fixed_pattern", fine.pixels, temporal.variances[0],
          "pixels");
    setIf(coarse.columns <= 1.3 * fine.columns + 0.1 * fine.pixels, "thermal/column_pattern", fine.columns,
          temporal.variances[1], "columns");
}

} // namespace

void fitThermalNoise(SensorFit& fit) {
    if (std::holds_alternative<SharedImage<uint16_t>>(fit.stream.source->frame(0).view.image.pixels)) {
        fit.set("thermal/resolution", fit.stream.unitsPerCount);
        fit.evidence.push_back(
            fmt::format("One count is taken as {} K.", formatNumber(fit.stream.unitsPerCount)));
    }
    const double step = fit.config().number("thermal/resolution");
    const StillFrames still = stillFramesOf(fit.stream, 30, step);
    fit.undetermined.emplace_back("The blur, the lag and the drift are not fitted.");
    if (still.frames.empty()) {
        fit.undetermined.emplace_back("The thermal noise needs at least three frames in a row of a still "
                                      "scene. Thirty give the best fit.");
        return;
    }
    Eigen::ArrayX2d variogram = temporalVariogramOf(still);
    if (variogram(0, 0) == 0) {
        fit.evidence.emplace_back("The frames have no noise.");
        return;
    }
    variogram.col(0) = (variogram.col(0) - step * step / 12).max(1e-12);
    const TemporalNoise noise = fitTemporalNoise(variogram);
    fit.evidence.push_back(
        fmt::format("Over {}, the noise of one is correlated with the next one's by {:.2f}.",
                    counted(still.frames.size(), "still frame"), noise.kept));
    fit.set("thermal/netd", std::sqrt(noise.variances[0]));
    fit.set("thermal/column_noise", std::sqrt(std::max(noise.variances[1], 0.0)));
    if (const double rate = fit.config().number("update_rate"); rate > 0 || noise.kept == 0)
        fit.set("thermal/noise_time", noise.kept == 0 ? 0 : -1 / (rate * std::log(noise.kept)));
    else
        fit.undetermined.emplace_back("The noise's correlation time needs the frame rate.");
    fitFixedPattern(fit, still, noise);
}

} // namespace rigsight
