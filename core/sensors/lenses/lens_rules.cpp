#include "core/sensors/lenses/lens_rules.h"

#include "core/base/numbers.h"
#include "core/optics/distorted_lens.h"
#include "core/sensors/lenses/lens_choice.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using namespace std::string_literals;

bool foldsInImage(const Lens& lens) {
    constexpr int steps = 8;
    for (int row = 0; row <= steps; ++row)
        for (int column = 0; column <= steps; ++column)
            if (const auto ray = lens.rayThrough(
                    {(lens.width() - 1.0) * column / steps, (lens.height() - 1.0) * row / steps});
                !ray || !lens.project(*ray))
                return true;
    return false;
}

} // namespace

std::optional<Finding> checkAngle(const Config& config) {
    const double angle = config.number("camera/horizontal_fov");
    const LensProjection projection = lensProjectionOf(config);
    // A calibration or an unscaled mapping does not use the angle. The tolerance allows for files that round
    // 2π up.
    const bool used = config.text("camera/lens/model") == "perspective" ||
                      (!projection.ownFocal && !config.stated("camera/lens/intrinsics/fx"));
    const double widest = used ? 2 * projection.widest : 2 * pi;
    if (angle <= widest + (widest > 6.28 ? 0.02 : 1e-4))
        return std::nullopt;
    std::string message = fmt::format("{} is {}, which is not from 0.001 to {} rad for this {} lens",
                                      config.storedKey("camera/horizontal_fov"), formatNumber(angle, 8),
                                      formatNumber(widest, 5), config.text("camera/lens/model"));
    if (config.text("camera/lens/model") == "fisheye" && widest < 6.28)
        message += fmt::format(
            ", whose camera/fisheye/k1 to k4 fold the image over there; alone, k1 can go down to {}",
            formatNumber(-4 / (3 * angle * angle), 3));
    if (angle > 7 && angle * degree <= widest + 1e-4)
        message +=
            fmt::format("; for {} degrees, write {}", formatNumber(angle), formatNumber(angle * degree, 5));
    return Finding{Severity::Error, "value-invalid", {"camera/horizontal_fov"}, message};
}

std::optional<Finding> checkFolds(const Config& config) {
    std::vector<std::string> keys;
    for (const std::string name : {"k1", "k2", "k3", "p1", "p2", "k4", "k5", "k6"})
        if (config.number("camera/distortion/" + name) != 0)
            keys.push_back("camera/distortion/" + name);
    if (keys.empty() || config.text("camera/lens/model") != "perspective" || !foldsInImage(*lensOf(config)))
        return std::nullopt;

    // Find the allowed range by bisection: scale the distortion down until the image no longer folds.
    Calibration weakened = lensOf(config)->calibration();
    const std::vector<double> full = weakened.distortion;
    double holds = 0;
    for (double step = 0.5; step > 1e-4; step /= 2) {
        std::ranges::transform(full, weakened.distortion.begin(),
                               [&](double k) { return k * (holds + step); });
        holds += foldsInImage(DistortedLens(weakened)) ? 0 : step;
    }
    // Blame the coefficient whose removal stops the folding, preferring the highest order.
    for (const auto& [name, index] : {std::pair{"k1", 0}, {"k2", 1}, {"k3", 4}}) {
        weakened.distortion = full;
        weakened.distortion[index] = 0;
        if (const auto key = std::ranges::find(keys, "camera/distortion/"s + name);
            full[index] < 0 && !foldsInImage(DistortedLens(weakened)))
            std::iter_swap(key, keys.begin());
    }
    const double first = config.number(keys.front());
    return Finding{Severity::Error, "distortion-folds", keys,
                   fmt::format("{} is {}, and the distortion folds over inside the image; at this field of "
                               "view it can go from 0 to {}{}",
                               config.storedKey(keys.front()), formatNumber(first),
                               formatNumber(first * holds * 0.998, 3),
                               keys.size() > 1 ? ", with the other coefficients in proportion" : "")};
}

std::optional<Finding> checkGazebosView(const Config& config) {
    if (config.kind().name == "wideanglecamera" || config.number("camera/horizontal_fov") < pi ||
        config.text("camera/lens/model") == "perspective")
        return std::nullopt;
    return Finding{Severity::Warning,
                   "gazebo-differs",
                   {"camera/horizontal_fov"},
                   "Gazebo takes this camera for a pinhole, and cannot show 180° or more through one; for "
                   "Gazebo, use a wideanglecamera"};
}

std::optional<Finding> checkRectification(const Config& config) {
    for (const auto& [key, count] : {std::pair{"camera/rectification", 9U}, {"camera/projection", 12U}})
        if (const auto numbers = parseNumbers(config.text(key));
            config.stated(key) && (!numbers || numbers->size() != count || (*numbers)[0] == 0))
            return Finding{Severity::Error,
                           "value-invalid",
                           {key},
                           fmt::format("{} is not a matrix of {} numbers", config.storedKey(key), count)};
    return std::nullopt;
}

std::optional<Finding> checkIntrinsics(const Config& config) {
    const std::string prefix = "camera/lens/intrinsics/";
    std::vector<std::string> stated;
    for (const char* name : {"fx", "fy", "cx", "cy"})
        if (config.stated(prefix + name))
            stated.push_back(prefix + name);
    if (stated.empty())
        return std::nullopt;
    if (stated.size() < 4)
        return Finding{
            Severity::Warning, "intrinsics-stale", stated,
            "the intrinsics lack some of fx, fy, cx and cy; Rigsight works those out from the image, but "
            "Gazebo takes 277, 160 and 120"};
    const double fx = config.number(prefix + "fx");
    // A fisheye may not reach the image's sides, and then no angle gives its fx.
    if (!config.stated("camera/horizontal_fov") || std::abs(fx / focalFromAngle(config) - 1) <= 0.005 ||
        std::abs(config.number("camera/horizontal_fov") - 2 * lensProjectionOf(config).widest) < 1e-3)
        return std::nullopt;
    return Finding{Severity::Warning, "fov-intrinsics-mismatch", stated,
                   fmt::format("fx is {} px but horizontal_fov gives {} px; the intrinsics decide the view",
                               formatNumber(fx, 6), formatNumber(focalFromAngle(config), 6))};
}

} // namespace rigsight
