#pragma once

// The registry of lens models, which are the choices of `camera/lens/model`.

#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/params/param.h"

namespace rigsight {

struct LensModel {
    Choice choice;
    std::vector<Param> params; ///< These apply only while this model is chosen.
    LensProjection (*projection)(const Config&);
    /// Builds the lens. `calibration` arrives with the image's size and K, and no distortion.
    std::shared_ptr<const Lens> (*build)(const Config&, Calibration calibration);
    std::optional<double> cutoff; ///< The default of `camera/lens/cutoff_angle`, for a model that has one.
};

const std::vector<LensModel>& lensModels();
const LensModel& lensModelOf(const Config& config);

// Helpers for the files that define the models.

/// The largest angle from the axis, in radians, of a mapping that uses tan.
constexpr double steepestTangent = 1.57;

/// Returns the parameter for one distortion coefficient. `path` is empty if SDF has an element for it.
Param lensCoefficient(const std::string& key, std::string path, std::string help);
/// The `build` function of any model that is fully described by its `projection` and the cutoff angle.
std::shared_ptr<const Lens> radialLensOf(const Config& config, Calibration calibration);

} // namespace rigsight
