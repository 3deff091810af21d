// The perspective lens model: a pinhole with OpenCV's radial and tangential distortion.

#include "core/base/numbers.h"
#include "core/optics/distorted_lens.h"
#include "core/optics/pinhole.h"
#include "core/sensors/lens_models.h"

#include <algorithm>

namespace rigsight {
namespace {

LensProjection perspectiveProjectionOf(const Config& /*config*/) {
    return {[](double angle) { return std::tan(angle); }, steepestTangent};
}

std::shared_ptr<const Lens> perspectiveLensOf(const Config& config, Calibration calibration) {
    std::vector<double>& coefficients = calibration.distortion;
    for (const std::string name : {"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"})
        coefficients.push_back(config.number("camera/distortion/" + name));
    const auto isZero = [](double k) { return k == 0; };
    if (std::all_of(coefficients.begin() + 5, coefficients.end(), isZero))
        coefficients.resize(5);
    else
        calibration.distortionModel = "rational_polynomial";
    if (std::ranges::all_of(coefficients, isZero))
        return std::make_shared<const Pinhole>(calibration);
    // The default centre means the principal point, wherever the intrinsics put it.
    if (const auto centre = parseNumbers(config.text("camera/distortion/center"));
        centre && centre->size() == 2 && *centre != std::vector{0.5, 0.5})
        calibration = withDistortionAbout(calibration, {centre->at(0) * calibration.width - edgeToCentre,
                                                        centre->at(1) * calibration.height - edgeToCentre});
    return std::make_shared<const DistortedLens>(calibration);
}

} // namespace

LensModel perspectiveModel() {
    LensModel model{.choice = {"perspective", "Perspective", {"pinhole"}},
                    .projection = perspectiveProjectionOf,
                    .build = perspectiveLensOf};
    for (const std::string name : {"k1", "k2", "k3"})
        model.params.push_back(
            lensCoefficient("camera/distortion/" + name, "",
                            "Radial distortion, as in OpenCV. A negative value gives barrel distortion."));
    for (const std::string name : {"p1", "p2"})
        model.params.push_back(
            lensCoefficient("camera/distortion/" + name, "", "Tangential distortion, as in OpenCV."));
    for (const std::string name : {"k4", "k5", "k6"})
        model.params.push_back(
            lensCoefficient("camera/distortion/" + name, "camera/rigsight:lens/" + name,
                            "A coefficient in the denominator of OpenCV's rational model."));
    model.params.push_back(
        {.key = "camera/distortion/center",
         .label = "Centre",
         .type = ParamType::Text,
         .initial = std::string("0.5 0.5"),
         .appliesWhen = [](const Config& c) { return c.stated("camera/distortion/center"); },
         .help = "Where the distortion is centred, in image widths and heights. The default stands for the "
                 "optical axis."});
    return model;
}

} // namespace rigsight
