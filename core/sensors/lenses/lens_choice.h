#pragma once

// Builds a camera's lens from its settings, and converts between field of view and focal length.

#include "core/optics/lens.h"
#include "core/optics/radial_curve.h"
#include "core/sensors/params/config.h"

#include <memory>

namespace rigsight {

/// In pixels. Gazebo measures cx and cy from the first pixel's corner, and `Calibration` from its centre.
constexpr double edgeToCentre = 0.5;

/// How a lens maps the angle from its axis to a radius in the image, before any perspective distortion.
struct LensProjection {
    RadiusAt radiusAt;
    double widest; ///< The largest angle from the axis that the lens can show, in radians.
    /// The focal length in half image widths. Set only for an SDF lens that is not scaled to the field of
    /// view.
    std::optional<double> ownFocal;
};

LensProjection lensProjectionOf(const Config& config);

/// Returns the focal length in pixels that follows from the field of view, ignoring any intrinsics.
double focalFromAngle(const Config& config);

/// Returns the angle, in radians, that `pixels` span through the image's centre.
double angleAcross(const Config& config, double pixels, double focal);
/// Returns the horizontal field of view, in radians, for a focal length in pixels. It also holds where the
/// intrinsics decide the view.
double angleFromFocal(const Config& config, double focal);

std::shared_ptr<const Lens> lensOf(const Config& config);

} // namespace rigsight
