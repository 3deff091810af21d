#pragma once

// From a camera's settings to its lens.

#include "core/optics/lens.h"
#include "core/optics/radial_curve.h"
#include "core/sensors/params/config.h"

#include <memory>

namespace rigsight {

constexpr double edgeToCentre = 0.5; ///< Gazebo measures cx and cy from the first pixel's corner.

/// How a lens spreads angles over the image, before any perspective distortion.
struct LensProjection {
    RadiusAt radiusAt;
    double widest; ///< The largest angle from the axis that it can show.
    /// For an SDF lens that is not scaled to the field of view, its focal length in half image widths.
    std::optional<double> ownFocal;
};

LensProjection lensProjectionOf(const Config& config);

/// In pixels, as the field of view alone gives it.
double focalFromAngle(const Config& config);

/// The other way round: the angle across the image, also where the intrinsics decide it.
double angleFromFocal(const Config& config, double focal);

std::shared_ptr<const Lens> lensOf(const Config& config);

} // namespace rigsight
