// Fits a depth camera's model to the flat surfaces and the outlines in its frames.

#include "core/analysis/fit/depth_statistics.h"
#include "core/analysis/fit/sensor_fit.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/sensors/depth/depth_params.h"
#include "core/sensors/lenses/lens_choice.h"

#include <fmt/core.h>

#include <numeric>

namespace rigsight {
namespace {

struct DepthEvidence {
    std::vector<FlatTile> tiles;
    std::array<VariogramFit, 2> variograms;
    double nearest, farthest; ///< Of the tiles, without the extremes.
    double inverseStep;       ///< See `inverseDepthStepOf`.
    double roundingVariance;  ///< Of integer depths, in square metres.

    bool spansDepths() const { return farthest > 1.5 * nearest; }
    /// Returns a tile's variance of depth. The plane that was fitted to it took a part, which the sill
    /// restores.
    double varianceOf(const FlatTile& tile) const {
        const double sill = std::clamp((variograms[0].sill + variograms[1].sill) / 2, 1.0, 1.3);
        return std::max(tile.rms * tile.rms * sill - roundingVariance, 0.0);
    }
    /// Returns the medians of `x` and of the standard deviation, in the nearer and in the farther half.
    std::array<Vec2, 2> halves(const std::function<double(const FlatTile&)>& x) const {
        std::array<std::vector<FlatTile>, 2> parts;
        for (const FlatTile& tile : tiles)
            parts[tile.depth < std::sqrt(nearest * farthest) ? 0 : 1].push_back(tile);
        const auto medians = [&](const std::vector<FlatTile>& part) {
            return Vec2(medianOver(part, x),
                        medianOver(part, [&](const FlatTile& tile) { return std::sqrt(varianceOf(tile)); }));
        };
        return {medians(parts[0]), medians(parts[1])};
    }
};

std::string guessDepthModel(const DepthEvidence& evidence) {
    const double deviation =
        medianOver(evidence.tiles, [](const FlatTile& tile) { return tile.rms / (tile.depth * tile.depth); });
    constexpr double smallestStereoBump = 6; // pixels
    if (evidence.variograms[0].length > smallestStereoBump)
        return "stereo";
    if (evidence.inverseStep > 0.5 * deviation)
        return "structured_light";
    if (!evidence.spansDepths())
        return "time_of_flight";
    const auto [near, far] = evidence.halves(&FlatTile::depth);
    return std::log(far.y() / near.y()) > 1.6 * std::log(far.x() / near.x()) ? "stereo" : "time_of_flight";
}

void fitDisparity(SensorFit& fit, const DepthEvidence& evidence, const FitOptions& options) {
    const Config config = fit.config();
    if (options.baseline > 0)
        fit.set("camera/depth/baseline", options.baseline, 6);
    else if (!config.stated("camera/depth/baseline"))
        fit.undetermined.push_back(fmt::format("The baseline is taken as {} mm. The noise in depth is right "
                                               "for any value, but the shadows' width is not.",
                                               formatNumber(1000 * config.number("camera/depth/baseline"))));
    const double scale = config.number("camera/lens/intrinsics/fx") * config.number("camera/depth/baseline");
    if (evidence.inverseStep > 0)
        fit.set("camera/depth/disparity_step", evidence.inverseStep * scale);
    else
        fit.undetermined.emplace_back("The disparity step does not show. It needs surfaces at many depths, "
                                      "stored more finely than the step.");
    const double step = config.number("camera/depth/disparity_step");
    const double lateral = config.number("camera/depth/lateral_noise");
    // The lateral error moves whole pixels, which adds a rounding error of its own.
    const double lateralVariance = lateral > 0 ? lateral * lateral + 1.0 / 12 : 0;
    const double variance = medianOver(evidence.tiles, [&](const FlatTile& tile) {
        return scale * scale *
               (evidence.varianceOf(tile) / std::pow(tile.depth, 4) -
                lateralVariance * tile.slope * tile.slope);
    });
    fit.set("camera/depth/disparity_noise", std::sqrt(std::max(variance - step * step / 12, 0.0)));
    if (const double needed = std::ceil(1.1 * scale / evidence.nearest);
        needed > config.number("camera/depth/max_disparity"))
        fit.set("camera/depth/max_disparity", needed);
}

void fitTimeOfFlight(SensorFit& fit, const DepthEvidence& evidence) {
    const auto distanceOf = [](const FlatTile& tile) {
        return tile.depth / std::sqrt(std::max(tile.facing, 0.01));
    };
    const double distance = medianOver(evidence.tiles, distanceOf);
    const double deviation = medianOver(
        evidence.tiles, [&](const FlatTile& tile) { return std::sqrt(evidence.varianceOf(tile)); });
    const Config config = fit.config();
    const double stated = config.number("camera/depth/noise_per_metre");
    double perMetre =
        stated * deviation / std::max(config.number("camera/depth/noise") + stated * distance, 1e-9);
    if (evidence.spansDepths()) {
        const auto [near, far] = evidence.halves(distanceOf);
        perMetre =
            std::clamp((far.y() - near.y()) / std::max(far.x() - near.x(), 1e-3), 0.0, deviation / distance);
    } else {
        fit.undetermined.emplace_back(
            "How the noise grows with depth is assumed. It needs flat surfaces at depths 1.5 times apart.");
    }
    fit.set("camera/depth/noise_per_metre", perMetre);
    fit.set("camera/depth/noise", medianOver(evidence.tiles, [&](const FlatTile& tile) {
                return std::sqrt(evidence.varianceOf(tile)) - perMetre * distanceOf(tile);
            }));
}

void fitEdgeWidth(SensorFit& fit, const std::vector<Image<float>>& frames) {
    constexpr size_t fewestCrossings = 200;
    // A matcher does not notice a step of less than about a pixel of disparity.
    const Config config = fit.config();
    const double smallestStep =
        1.5 / (config.number("camera/lens/intrinsics/fx") * config.number("camera/depth/baseline"));
    std::vector<double> gaps;
    for (const Image<float>& frame : frames)
        std::ranges::copy(edgeGapsOf(frame, smallestStep), std::back_inserter(gaps));
    std::erase_if(gaps,
                  [widest = 2.5 * quantileOf(gaps, 0.5) + 2](double gap) { return gap > widest; }); // shadows
    if (gaps.size() < fewestCrossings) {
        fit.undetermined.emplace_back(
            "The width of the holes along outlines needs objects that stand before a background.");
    } else {
        fit.set("camera/depth/edge_width",
                std::reduce(gaps.begin(), gaps.end()) / static_cast<double>(gaps.size()), 2);
        fit.evidence.emplace_back("The edge width is rough: slanted outlines and thin objects widen it.");
    }
}

} // namespace

void fitDepthNoise(SensorFit& fit, const FitOptions& options) {
    constexpr size_t mostFrames = 12;

    const Calibration calibration = lensOf(fit.config())->calibration();
    std::vector<Image<float>> frames;

    for (const size_t index : fit.stream.spread(mostFrames))
        if (Image<float> frame = fit.stream.valuesAt(index);
            frame.width() == calibration.width && frame.height() == calibration.height)
            frames.push_back(std::move(frame));
    const bool isInteger =
        std::holds_alternative<SharedImage<uint16_t>>(fit.stream.source->frame(0).view.image.pixels);
    const bool isMillimetres = isInteger && fit.stream.unitsPerCount == 0.001;
    fit.set("camera/depth/encoding", std::string(isMillimetres ? "16UC1" : "32FC1"));
    if (!options.depthModel.empty())
        fit.set("camera/depth/model", options.depthModel);
    if (!fit.config().stated("camera/clip/far"))
        fit.undetermined.emplace_back("A recording does not show the nearest and the farthest depth. Set "
                                      "camera/clip/near and far from the datasheet.");

    DepthEvidence evidence{flatTilesOf(frames, calibration, tileSideFor(frames, calibration))};
    if (evidence.tiles.size() < fewestFlatTiles) {
        fit.undetermined.push_back(fmt::format("The depth noise needs a flat surface, such as a wall or a "
                                               "table. The frames have {}, and {} are needed.",
                                               counted(evidence.tiles.size(), "flat tile"), fewestFlatTiles));
        return;
    }
    std::vector<double> depths(evidence.tiles.size());
    std::ranges::transform(evidence.tiles, depths.begin(), &FlatTile::depth);
    evidence.nearest = quantileOf(depths, 0.05);
    evidence.farthest = quantileOf(depths, 0.95);
    evidence.variograms = {fitVariogram(evidence.tiles, 0), fitVariogram(evidence.tiles, 1)};
    evidence.inverseStep = inverseDepthStepOf(frames);
    evidence.roundingVariance = isMillimetres ? 1e-6 / 12 : 0;
    const double rms = medianOver(evidence.tiles, &FlatTile::rms);
    fit.evidence.push_back(
        fmt::format("{} in {} are flat, from {:.2f} to {:.2f} m. Their median noise is {:.2f} mm.",
                    counted(depths.size(), "tile"), counted(frames.size(), "frame"), evidence.nearest,
                    evidence.farthest, 1000 * rms));
    if (const std::string model = fit.config().text("camera/depth/model");
        model == "ideal" || model == "kinect") {
        if (rms < 1e-5)
            return;
        fit.set("camera/depth/model", guessDepthModel(evidence));
        fit.evidence.emplace_back("The kind of device is a guess from the noise's shape.");
    }
    fit.set("camera/depth/correlation_x", evidence.variograms[0].length);
    fit.set("camera/depth/correlation_y", evidence.variograms[1].length);
    if (!measuresDisparity(fit.config()))
        return fitTimeOfFlight(fit, evidence);
    fitDisparity(fit, evidence, options);
    fitEdgeWidth(fit, frames);
}

} // namespace rigsight
