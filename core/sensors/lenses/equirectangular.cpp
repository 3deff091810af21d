// The equirectangular (panoramic) lens model.

#include "core/optics/spherical_lens.h"
#include "core/sensors/lens_models.h"

namespace rigsight {

LensModel equirectangularModel() {
    return {.choice = {"equirectangular", "Equirectangular"},
            .projection = [](const Config&) -> LensProjection {
                return {[](double angle) { return angle; }, pi};
            },
            .build = [](const Config&, Calibration calibration) -> std::shared_ptr<const Lens> {
                return std::make_shared<const SphericalLens>(std::move(calibration));
            }};
}

} // namespace rigsight
