#include "core/sensors/lenses/lens_choice.h"

#include "core/sensors/lens_models.h"

#include <algorithm>

namespace rigsight {

LensProjection lensProjectionOf(const Config& config) {
    return lensModelOf(config).projection(config);
}

double focalFromAngle(const Config& config) {
    const LensProjection projection = lensProjectionOf(config);
    const double halfWidth = config.number("camera/image/width") / 2;
    const double halfAngle = std::min(config.number("camera/horizontal_fov") / 2, projection.widest);
    return projection.ownFocal ? *projection.ownFocal * halfWidth
                               : halfWidth / std::max(projection.radiusAt(halfAngle), 1e-9);
}

double angleAcross(const Config& config, double pixels, double focal) {
    const LensProjection projection = lensProjectionOf(config);
    return 2 * angleAtRadius(projection.radiusAt, pixels / 2 / focal, projection.widest);
}

double angleFromFocal(const Config& config, double focal) {
    return angleAcross(config, config.number("camera/image/width"), focal);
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
    return lensModelOf(config).build(config, std::move(calibration));
}

} // namespace rigsight
