#pragma once

// The choices of `camera/lens/model`.

#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/params/param.h"

namespace rigsight {

struct LensModel {
    Choice choice;
    std::vector<Param> params; ///< They apply only while this model is chosen.
    LensProjection (*spread)(const Config&);
    /// `calibration` comes with the image's size and K, and no distortion.
    std::shared_ptr<const Lens> (*build)(const Config&, Calibration calibration);
    std::optional<double> cutoff; ///< The default of `camera/lens/cutoff_angle`, for a model that has one.
};

const std::vector<LensModel>& lensModels();
const LensModel& lensModelOf(const Config& config);

// For the models' own files.

constexpr double steepestTangent = 1.57; ///< In radians.

/// A row for one coefficient. With no `path`, SDF has an element for it.
Param lensCoefficient(const std::string& key, std::string path, std::string help);
/// The `build` of any model that its spread and the cutoff describe fully.
std::shared_ptr<const Lens> radialLensOf(const Config& config, Calibration calibration);

} // namespace rigsight
