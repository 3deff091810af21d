#include "core/analysis/fit/depth_statistics.h"

#include "core/base/threads/parallel.h"

#include <Eigen/Cholesky>

#include <map>

namespace rigsight {
namespace {

double halfMeanSquareOf(const Eigen::ArrayXXd& differences) {
    return differences.isNaN().select(0, differences).square().sum() / 2 /
           static_cast<double>((!differences.isNaN()).count());
}

std::optional<FlatTile> tileAt(const Image<float>& depth, const Calibration& calibration, int left, int top,
                               int side) {
    // A plane's inverse depth is linear in the pixel's coordinates.
    const double middle = (side - 1) / 2.0;
    const auto basisAt = [&](int x, int y) { return Vec3(x - middle, y - middle, 1); };
    Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
    Vec3 sums = Vec3::Zero();
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if (const float metres = depth.at(left + x, top + y); !std::isnan(metres)) {
                normal += basisAt(x, y) * basisAt(x, y).transpose();
                sums += basisAt(x, y) / metres;
            }
    if (normal(2, 2) < 0.95 * side * side)
        return std::nullopt;
    const Vec3 plane = normal.ldlt().solve(sums);
    Eigen::ArrayXXd residual(side, side); // by x and y, as it would be at the tile's middle depth
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            residual(x, y) =
                (1.0 / depth.at(left + x, top + y) - plane.dot(basisAt(x, y))) / (plane.z() * plane.z());
    const double variance = 2 * halfMeanSquareOf(residual);
    const Vec2 ray = calibration.normalisedOf({left + middle, top + middle});
    const Vec2 tilt(plane.x() * calibration.fx, plane.y() * calibration.fy);
    FlatTile tile{1 / plane.z(), std::sqrt(variance), plane.head<2>().norm(),
                  plane.z() / Vec3(tilt.x(), tilt.y(), plane.z() - tilt.dot(ray)).norm() /
                      ray.homogeneous().norm()};
    constexpr double mostDeviations = 5.5;
    if (tile.rms > 0.03 * tile.depth || (residual.abs() > mostDeviations * tile.rms + 1e-6).any())
        return std::nullopt;
    for (int lag = 1; lag <= side / 4; ++lag) {
        tile.variogram[0].push_back(
            halfMeanSquareOf(residual.topRows(side - lag) - residual.bottomRows(side - lag)) /
            std::max(variance, 1e-30));
        tile.variogram[1].push_back(
            halfMeanSquareOf(residual.leftCols(side - lag) - residual.rightCols(side - lag)) /
            std::max(variance, 1e-30));
    }
    // Noise has forgotten itself a quarter of a tile away, but a curve or a crease has not.
    const bool isCurved =
        std::min(tile.variogram[0].back(), tile.variogram[1].back()) < 0.5 && tile.rms > 1e-6 * tile.depth;
    return isCurved ? std::nullopt : std::optional(tile);
}

std::vector<FlatTile> candidateTilesOf(const Image<float>& depth, const Calibration& calibration, int side) {
    const int stride = side / 2;
    const int columns = std::max(depth.width() / stride - 1, 0);
    std::vector<std::optional<FlatTile>> all(static_cast<size_t>(columns) *
                                             std::max(depth.height() / stride - 1, 0));
    parallelFor(all.size(), [&](size_t i) {
        all[i] = tileAt(depth, calibration, static_cast<int>(i) % columns * stride,
                        static_cast<int>(i) / columns * stride, side);
    });
    std::vector<FlatTile> tiles;
    for (std::optional<FlatTile>& tile : all)
        if (tile)
            tiles.push_back(std::move(*tile));
    return tiles;
}

} // namespace

std::vector<FlatTile> flatTilesOf(std::span<const Image<float>> frames, const Calibration& calibration,
                                  int side) {
    std::vector<FlatTile> candidates;
    for (const Image<float>& frame : frames)
        std::ranges::move(candidateTilesOf(frame, calibration, side), std::back_inserter(candidates));

    const auto binOf = [](const FlatTile& tile) { return std::lround(4 * std::log(tile.depth)); };
    std::map<int64_t, std::vector<double>> bins;
    for (const FlatTile& tile : candidates)
        bins[binOf(tile)].push_back(tile.rms);
    std::erase_if(bins, [](const auto& bin) { return bin.second.size() < 4; });
    // At some depths there may be only clutter. No device's noise grows faster than the square of the depth.
    std::map<int64_t, double> limits;
    for (const auto& [from, values] : bins)
        for (const double limit = 2 * quantileOf(values, 0.2) + 1e-6; const auto& [to, ignored] : bins) {
            const double there =
                to == from ? limit
                           : 1.3 * limit * std::max(std::exp(static_cast<double>(to - from) / 2), 1.0);
            limits[to] = std::min(limits.try_emplace(to, there).first->second, there);
        }
    std::erase_if(candidates, [&](const FlatTile& tile) { return tile.rms >= limits[binOf(tile)]; });
    return candidates;
}

int tileSideFor(std::span<const Image<float>> frames, const Calibration& calibration) {
    int chosen = 32;
    for (const int side : {32, 48, 64, 96, 128}) {
        const std::vector<FlatTile> tiles = flatTilesOf(frames, calibration, side);
        if (tiles.size() < fewestFlatTiles)
            continue;
        chosen = side;
        if (side >= 6.5 * std::max(fitVariogram(tiles, 0).length, fitVariogram(tiles, 1).length))
            break;
    }
    return chosen;
}

VariogramFit fitVariogram(const std::vector<FlatTile>& tiles, size_t axis) {
    const auto lags = static_cast<Eigen::Index>(tiles.front().variogram[axis].size());
    Eigen::VectorXd mean = Eigen::VectorXd::Zero(lags);
    for (const FlatTile& tile : tiles)
        mean += Eigen::Map<const Eigen::VectorXd>(tile.variogram[axis].data(), lags) /
                static_cast<double>(tiles.size());
    VariogramFit best{0, mean.mean(), 0};
    if (mean[0] > 0.93 * best.sill)
        return best;
    double least = INFINITY;
    for (int step = 0; step < 400; ++step) {
        const double length = 0.5 * std::pow(1.01, step);
        Eigen::MatrixX2d basis = Eigen::MatrixX2d::Ones(lags, 2);
        basis.col(1) =
            1 - (-(Eigen::ArrayXd::LinSpaced(lags, 1, static_cast<double>(lags)) / length).square()).exp();
        Vec2 weights = (basis.transpose() * basis).ldlt().solve(basis.transpose() * mean);
        if (weights[0] < 0 || weights[0] > weights[1])
            weights = {0, basis.col(1).dot(mean) / basis.col(1).squaredNorm()};
        if (const double error = (basis * weights - mean).norm(); error < least) {
            least = error;
            best = {weights[0], weights.sum(), length};
        }
    }
    return best;
}

std::vector<double> edgeGapsOf(const Image<float>& depth, double smallestStep) {
    constexpr int widestGap = 40;
    constexpr int behind = 8; // rows over which the surface's slope is measured
    std::vector<double> gaps;
    for (int x = 0; x < depth.width(); ++x)
        for (int y = behind + 1, last = behind; y < depth.height(); ++y) {
            if (std::isnan(depth.at(x, y)))
                continue;
            const int rows = y - std::exchange(last, y);
            const float before = 1 / depth.at(x, y - rows);
            const float expected =
                before + (before - 1 / depth.at(x, y - rows - behind)) * static_cast<float>(rows) / behind;
            const double step =
                std::min(std::abs(1 / depth.at(x, y) - expected), std::abs(1 / depth.at(x, y) - before));
            if (rows <= widestGap && !std::isnan(expected) && step > std::max(0.06 * before, smallestStep))
                gaps.push_back(rows - 1);
        }
    return gaps;
}

double inverseDepthStepOf(const std::vector<Image<float>>& frames) {
    constexpr size_t fewestPixels = 20;
    constexpr size_t fewestLevels = 24;
    std::vector<float> all;
    for (const Image<float>& frame : frames)
        std::ranges::copy_if(frame.pixels(), std::back_inserter(all),
                             [](float metres) { return !std::isnan(metres); });
    std::ranges::sort(all);
    std::vector<double> levels;
    for (size_t i = 0; i + fewestPixels < all.size(); ++i)
        if (all[i] == all[i + fewestPixels] && (levels.empty() || levels.back() != all[i]))
            levels.push_back(all[i]);
    if (levels.size() < fewestLevels)
        return 0;
    // The steps of millimetres are even in depth, and those of disparity in inverse depth. Far away they
    // differ most.
    const size_t third = levels.size() / 3;
    const auto stepFrom = [&](size_t first) {
        std::vector<double> steps;
        for (size_t i = first; i + 4 < first + third; ++i)
            steps.push_back((1 / levels[i] - 1 / levels[i + 4]) / 4);
        return quantileOf(std::move(steps), 0.5);
    };
    const double middle = stepFrom(third);
    const double far = stepFrom(2 * third);
    const double ifEvenInDepth = std::pow(levels[5 * third / 2] / levels[3 * third / 2], 2);
    return std::abs(std::log(middle / far)) < std::min(0.25 * std::log(ifEvenInDepth), 0.1) ? far : 0;
}

} // namespace rigsight
