#pragma once

// Measures a depth image's noise without ground truth, on the parts of it that are flat. Depth is in metres,
// with NaN for no reading.

#include "core/analysis/fit/quantiles.h"
#include "core/base/geometry.h"
#include "core/base/image.h"
#include "core/optics/lens.h"

namespace rigsight {

/// A square of pixels, and its residual from the plane that fits it.
struct FlatTile {
    double depth, rms;
    double slope;  ///< The change of inverse depth from one pixel to the next, per metre.
    double facing; ///< The cosine of the angle of incidence.
    /// For x and y, and each lag from 1 px: half the mean squared difference of the residual, over its
    /// variance.
    std::array<std::vector<double>, 2> variogram;
};

/// Fewer tiles than this do not determine the noise.
constexpr size_t fewestFlatTiles = 12;

/// Returns the tiles of `side` pixels that have almost no holes, no edge or curve, and are not much rougher
/// than the others.
std::vector<FlatTile> flatTilesOf(std::span<const Image<float>> frames, const Calibration& calibration,
                                  int side);
/// Returns the smallest side that holds several of the noise's bumps. Small tiles fit between the objects of
/// a cluttered scene.
int tileSideFor(std::span<const Image<float>> frames, const Calibration& calibration);

/// A Gaussian variogram: nugget + (sill - nugget) (1 - exp(-(lag / length)²)), relative to the tiles'
/// variance.
struct VariogramFit {
    double nugget, sill, length;
};
/// `axis` is 0 for x and 1 for y. There must be a tile.
VariogramFit fitVariogram(const std::vector<FlatTile>& tiles, size_t axis);

/// Returns the number of holes at each place where a column passes from one surface to another. Columns do
/// not cross the shadows of a level baseline. The surfaces must differ by 6%, and by `smallestStep` in
/// inverse depth.
std::vector<double> edgeGapsOf(const Image<float>& depth, double smallestStep = 0);

/// Returns the step of inverse depth in which the frames are quantised, per metre; 0 if they are not.
double inverseDepthStepOf(const std::vector<Image<float>>& frames);

} // namespace rigsight
