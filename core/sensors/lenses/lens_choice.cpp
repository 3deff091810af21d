#include "core/sensors/lenses/lens_choice.h"

#include "core/sensors/lens_models.h"

#include <algorithm>

namespace rigsight {

LensProjection lensProjectionOf(const Config& config) {
    return lensModelOf(config).spread(config);
}

double focalFromAngle(const Config& config) {
    const LensProjection spread = lensProjectionOf(config);
    const double halfWidth = config.number("camera/image/width") / 2;
    const double halfAngle = std::min(config.number("camera/horizontal_fov") / 2, spread.widest);
    return spread.ownFocal ? *spread.ownFocal * halfWidth
                           : halfWidth / std::max(spread.radiusAt(halfAngle), 1e-9);
}

double angleFromFocal(const Config& config, double focal) {
    const LensProjection spread = lensProjectionOf(config);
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
    return lensModelOf(config).build(config, std::move(calibration));
}

} // namespace rigsight
