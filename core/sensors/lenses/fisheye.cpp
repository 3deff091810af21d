// The Kannala-Brandt fisheye lens model, with OpenCV's coefficients.

#include "core/optics/fisheye_lens.h"
#include "core/sensors/lens_models.h"

namespace rigsight {
namespace {

std::array<double, 4> fisheyeCoefficientsOf(const Config& config) {
    return {config.number("camera/fisheye/k1"), config.number("camera/fisheye/k2"),
            config.number("camera/fisheye/k3"), config.number("camera/fisheye/k4")};
}

LensProjection fisheyeProjectionOf(const Config& config) {
    const RadiusAt curve = kannalaBrandt(fisheyeCoefficientsOf(config));
    return {curve, foldAngleOf(curve, pi)};
}

std::shared_ptr<const Lens> fisheyeLensOf(const Config& config, Calibration calibration) {
    const std::array<double, 4> coefficients = fisheyeCoefficientsOf(config);
    calibration.distortion.assign(coefficients.begin(), coefficients.end());
    return radialLensOf(config, std::move(calibration));
}

} // namespace

LensModel fisheyeModel() {
    LensModel model{.choice = {"fisheye", "Fisheye", {"kannala_brandt"}},
                    .projection = fisheyeProjectionOf,
                    .build = fisheyeLensOf,
                    .cutoff = pi};
    for (const std::string name : {"k1", "k2", "k3", "k4"})
        model.params.push_back(lensCoefficient(
            "camera/fisheye/" + name, "camera/rigsight:lens/fisheye_" + name,
            "A coefficient of the fisheye's θ (1 + k1 θ² + k2 θ⁴ + k3 θ⁶ + k4 θ⁸), as in OpenCV."));
    return model;
}

} // namespace rigsight
