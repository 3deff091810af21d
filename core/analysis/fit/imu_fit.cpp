// Fits an IMU's white noise and bias random walk to the Allan variance of a log at rest.

#include "core/analysis/fit/quantiles.h"
#include "core/analysis/fit/sensor_fit.h"
#include "core/base/threads/parallel.h"

#include <Eigen/Cholesky>
#include <fmt/core.h>
#include <numeric>

namespace rigsight {
namespace {

/// A row for each reading: three angular velocities, and three accelerations.
using ImuReadings = Eigen::Array<double, Eigen::Dynamic, 6>;

ImuReadings readingsOf(const PlayedStream& stream) {
    constexpr size_t mostReadings = 5'000'000;
    ImuReadings readings =
        ImuReadings::Zero(static_cast<Eigen::Index>(std::min(stream.size(), mostReadings)), 6);
    for (Eigen::Index i = 0; i < readings.rows(); ++i) {
        throwIfCancelled();
        for (const auto& [name, numbers] : stream.values(i))
            if (numbers.size() == 3 && (name == "angular_velocity" || name == "linear_acceleration"))
                readings.row(i).segment<3>(name == "angular_velocity" ? 0 : 3) = Vec3(numbers.data());
    }
    return readings;
}

/// Returns the longest run of readings that vary like noise alone: in each block, little more than neighbours
/// differ, and no more than in the quietest blocks.
ImuReadings longestRestIn(const ImuReadings& readings, Eigen::Index block) {
    const Eigen::Index count = readings.rows() / block;
    ImuReadings deviations(count, 6);
    ImuReadings differences(count, 6);
    for (Eigen::Index i = 0; i < count; ++i) {
        const auto own = readings.middleRows(i * block, block);
        deviations.row(i) = (own.rowwise() - own.colwise().mean()).square().colwise().mean().sqrt();
        differences.row(i) =
            (own.topRows(block - 1) - own.bottomRows(block - 1)).square().colwise().mean().sqrt();
    }
    Eigen::Array<double, 1, 6> quiet;
    for (int axis = 0; axis < 6; ++axis)
        quiet[axis] = quantileOf({deviations.col(axis).begin(), deviations.col(axis).end()}, 0.1);
    std::pair<Eigen::Index, Eigen::Index> longest; // its length and its start
    for (Eigen::Index i = 0, start = 0; i < count; ++i) {
        const bool rests = (deviations.row(i) <= (3 * differences.row(i)).min(3 * quiet) + 1e-12).all();
        start = rests ? start : i + 1;
        longest = std::max(longest, {i + 1 - start, start});
    }
    return readings.middleRows(longest.second * block, longest.first * block);
}

/// Returns the overlapping Allan variance of clusters of that many readings. `sums` are cumulative.
double allanVarianceOf(const Eigen::ArrayXd& sums, Eigen::Index cluster) {
    const Eigen::Index count = sums.size() - 2 * cluster;
    return (sums.tail(count) - 2 * sums.segment(cluster, count) + sums.head(count)).square().mean() / 2 /
           std::pow(cluster, 2);
}

struct AllanFit {
    double density, randomWalk;
    double walkShare; ///< Of the Allan variance of the longest clusters.
};

/// Fits density² / τ + randomWalk² τ / 3. An IMU's own filter lowers the shortest clusters, so they are left
/// out.
AllanFit fitAllanVariance(const Eigen::ArrayXd& values, double rate) {
    Eigen::ArrayXd sums = values - values.mean();
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    const Eigen::Index longest = values.size() / 10;
    const Eigen::Index shortest = std::clamp<Eigen::Index>(
        std::min<Eigen::Index>(std::lround(0.05 * rate), values.size() / 1000), 1, longest);
    Eigen::Matrix2d normal = Eigen::Matrix2d::Zero();
    Vec2 target = Vec2::Zero();
    Vec2 terms = Vec2::Zero();
    for (Eigen::Index cluster = shortest; cluster <= longest; cluster += cluster / 2 + 1) {
        const double seconds = static_cast<double>(cluster) / rate;
        terms = Vec2(1 / seconds, seconds / 3) / std::max(allanVarianceOf(sums, cluster), 1e-40);
        normal += terms * terms.transpose() / cluster; // longer clusters are fewer, and less certain
        target += terms / cluster;
    }
    const Vec2 scale = normal.diagonal().cwiseSqrt().cwiseInverse();
    Vec2 fitted = scale.cwiseProduct(
        (scale.asDiagonal() * normal * scale.asDiagonal()).ldlt().solve(scale.cwiseProduct(target)));
    if (!(fitted.array() > 0).all())
        fitted = {target.x() / normal(0, 0), 0};
    return {std::sqrt(fitted.x()), std::sqrt(fitted.y()), fitted.y() * terms.y() / fitted.dot(terms)};
}

/// `scale` is 0 if the readings' unit is unknown.
void fitAxes(SensorFit& fit, const Eigen::ArrayX3d& readings, double rate, double scale, bool isGyroscope) {
    const std::string name = isGyroscope ? "gyroscope" : "accelerometer";
    std::array<AllanFit, 3> axes{};
    Vec3 densities;
    double walk = 0;
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = fitAllanVariance(readings.col(axis) * (scale > 0 ? scale : 1), rate);
        densities[axis] = axes[axis].density;
        walk += std::pow(axes[axis].randomWalk, 2) / 3;
    }
    const std::string unit = isGyroscope ? "rad/s" : "m/s²";
    fit.evidence.push_back(fmt::format("The {}'s noise density is {:.3g}, {:.3g} and {:.3g} {} per √Hz.",
                                       name, densities.x(), densities.y(), densities.z(),
                                       scale > 0 ? unit : "counts"));
    if (scale == 0) {
        fit.undetermined.push_back(fmt::format(
            "The log is in counts, so the {}'s noise needs its scale, in {} per count.", name, unit));
        return;
    }
    const bool showsWalk = medianOver(axes, &AllanFit::walkShare) > 0.8;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string prefix = fmt::format(
            "imu/{}/{}/noise/", isGyroscope ? "angular_velocity" : "linear_acceleration", "xyz"[axis]);
        fit.imager.settings[prefix + "@type"] = std::string("gaussian");
        fit.set(prefix + "stddev", densities[axis] * std::sqrt(rate));
    }
    if (showsWalk)
        for (const auto& [key, value] : fit.imager.kind->findParam("imu/" + name + "_random_walk")
                                            ->convert(fit.config(), std::sqrt(walk)))
            fit.set(key, value);
    else
        fit.undetermined.push_back(fmt::format("The {}'s bias drift does not rise above its white noise. It "
                                               "needs a longer log, usually of hours.",
                                               name));
}

} // namespace

void fitImuNoise(SensorFit& fit, const FitOptions& options) {
    constexpr Eigen::Index fewestReadings = 200;
    constexpr double standardGravity = 9.80665;
    const double rate = fit.config().number("update_rate");
    const ImuReadings all = readingsOf(*fit.stream.source);
    const ImuReadings rest =
        all.rows() < fewestReadings || rate == 0
            ? ImuReadings()
            : longestRestIn(all, std::clamp<Eigen::Index>(std::lround(rate), 50, fewestReadings));
    if (rest.rows() < fewestReadings) {
        fit.undetermined.push_back(
            fmt::format("The noise needs {} readings in a row, with their times, while the IMU is at rest.",
                        fewestReadings));
        return;
    }
    fit.evidence.push_back(fmt::format("The IMU rests for {:.1f} of {:.1f} s.",
                                       static_cast<double>(rest.rows()) / rate,
                                       static_cast<double>(all.rows()) / rate));
    // At rest, the accelerometer reads gravity, which tells whether the log is in m/s², in g or in counts.
    const double gravity = rest.rightCols<3>().colwise().mean().matrix().norm();
    double unit = std::abs(gravity / standardGravity - 1) < 0.15 ? 1 : 0;
    unit = std::abs(gravity - 1) < 0.15 ? standardGravity : unit;
    fitAxes(fit, rest.leftCols<3>(), rate,
            options.gyroscopeScale > 0 ? options.gyroscopeScale : std::min(unit, 1.0), true);
    fitAxes(fit, rest.rightCols<3>(), rate,
            options.accelerometerScale > 0 ? options.accelerometerScale : unit, false);
}

} // namespace rigsight
