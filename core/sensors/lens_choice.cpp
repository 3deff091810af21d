#include "core/sensors/lens_choice.h"

#include "core/optics/distorted_lens.h"
#include "core/optics/fisheye_lens.h"
#include "core/optics/pinhole.h"
#include "core/optics/spherical_lens.h"

#include <algorithm>

namespace rigsight {
namespace {

constexpr double steepestTangent = 1.57; ///< In radians.

std::array<double, 4> fisheyeCoefficientsOf(const Config& config) {
    return {config.number("camera/fisheye/k1"), config.number("camera/fisheye/k2"),
            config.number("camera/fisheye/k3"), config.number("camera/fisheye/k4")};
}

/// SDF's mappings are all c1 f fun(θ / c2 + c3).
Spread sdfSpreadOf(const Config& config) {
    struct Mapping {
        double gain, c2, c3;
        std::string function;
    };
    const std::string prefix = "camera/lens/custom_function/";
    const std::map<std::string, Mapping> mappings{
        {"gnomonical", {1, 1, 0, "tan"}},
        {"stereographic", {2, 2, 0, "tan"}},
        {"equidistant", {1, 1, 0, "id"}},
        {"equisolid_angle", {2, 2, 0, "sin"}},
        {"orthographic", {1, 1, 0, "sin"}},
        {"custom",
         {config.number(prefix + "c1") * config.number(prefix + "f"), config.number(prefix + "c2"),
          config.number(prefix + "c3"), config.text(prefix + "fun")}}};
    const Mapping& mapping = mappings.at(config.text("camera/lens/type"));
    double (*function)(double) = [](double x) { return x; };
    double slope = 1 / mapping.c2;
    double widest = pi;
    if (mapping.function != "id") {
        const bool tangent = mapping.function == "tan";
        function = tangent ? +[](double x) { return std::tan(x); } : +[](double x) { return std::sin(x); };
        slope *= std::pow(std::cos(mapping.c3), tangent ? -2 : 1);
        widest = std::min(pi, ((tangent ? steepestTangent : pi / 2) - mapping.c3) * mapping.c2);
    }
    return {[=](double angle) { return function(angle / mapping.c2 + mapping.c3) / slope; }, widest,
            config.flag("camera/lens/scale_to_hfov") ? std::nullopt : std::optional(mapping.gain * slope)};
}

} // namespace

Spread spreadOf(const Config& config) {
    const std::string model = config.text("camera/lens/model");
    if (model == "wide_angle")
        return sdfSpreadOf(config);
    if (model == "equirectangular")
        return {[](double angle) { return angle; }, pi};
    if (model == "perspective")
        return {[](double angle) { return std::tan(angle); }, steepestTangent};
    const RadiusAt curve = kannalaBrandt(fisheyeCoefficientsOf(config));
    return {curve, foldAngleOf(curve, pi)};
}

double focalFromAngle(const Config& config) {
    const Spread spread = spreadOf(config);
    const double halfWidth = config.number("camera/image/width") / 2;
    const double halfAngle = std::min(config.number("camera/horizontal_fov") / 2, spread.widest);
    return spread.ownFocal ? *spread.ownFocal * halfWidth
                           : halfWidth / std::max(spread.radiusAt(halfAngle), 1e-9);
}

double angleFromFocal(const Config& config, double focal) {
    const Spread spread = spreadOf(config);
    return 2 * angleAtRadius(spread.radiusAt, config.number("camera/image/width") / 2 / focal, spread.widest);
}

std::shared_ptr<const Lens> lensOf(const Config& config) {

    Calibration calibration{
        .width = config.integer("camera/image/width"),
        .height = config.integer("camera/image/height"),
        .fx = config.number("camera/lens/intrinsics/fx"),
        .fy = config.number("camera/lens/intrinsics/fy"),
        .cx = config.number("camera/lens/intrinsics/cx") - edgeToCentre,
        .cy = config.number("camera/lens/intrinsics/cy") - edgeToCentre,
        .skew = config.number("camera/lens/intrinsics/s"),
        .distortion = {},
    };
    std::vector<double>& coefficients = calibration.distortion;
    const std::string model = config.text("camera/lens/model");
    if (model == "equirectangular")
        return std::make_shared<const SphericalLens>(calibration);
    if (model != "perspective") {
        if (model == "fisheye")
            std::ranges::copy(fisheyeCoefficientsOf(config), std::back_inserter(coefficients));
        const Spread spread = spreadOf(config);
        return std::make_shared<const FisheyeLens>(
            calibration, spread.radiusAt, std::min(spread.widest, config.number("camera/lens/cutoff_angle")));
    }
    for (const std::string name : {"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"})
        coefficients.push_back(config.number("camera/distortion/" + name));
    const auto isZero = [](double k) { return k == 0; };
    if (std::all_of(coefficients.begin() + 5, coefficients.end(), isZero))
        coefficients.resize(5);
    else
        calibration.distortionModel = "rational_polynomial";
    if (std::ranges::all_of(coefficients, isZero))
        return std::make_shared<const Pinhole>(calibration);
    return std::make_shared<const DistortedLens>(calibration);
}

} // namespace rigsight
