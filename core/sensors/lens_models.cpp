#include "core/sensors/lens_models.h"

#include "core/optics/fisheye_lens.h"

#include <algorithm>

namespace rigsight {

// Each of these is defined in its own file in lenses/.
LensModel perspectiveModel();
LensModel fisheyeModel();
LensModel wideAngleModel();
LensModel equirectangularModel();

const std::vector<LensModel>& lensModels() {
    static const std::vector<LensModel> models{perspectiveModel(), fisheyeModel(), wideAngleModel(),
                                               equirectangularModel()};
    return models;
}

const LensModel& lensModelOf(const Config& config) {
    const auto found =
        std::ranges::find(lensModels(), config.text("camera/lens/model"),
                          [](const LensModel& model) -> const auto& { return model.choice.value; });
    return found == lensModels().end() ? lensModels().front() : *found;
}

Param lensCoefficient(const std::string& key, std::string path, std::string help) {
    const std::string name = key.substr(key.rfind('/') + 1);
    const double reach = name.starts_with('p') ? 0.05 : 0.5;
    return {.key = key,
            .label = name,
            .min = -1e6,
            .max = 1e6,
            .slider = {-reach, reach},
            .path = std::move(path),
            .help = std::move(help)};
}

std::shared_ptr<const Lens> radialLensOf(const Config& config, Calibration calibration) {
    const LensProjection projection = lensProjectionOf(config);
    return std::make_shared<const FisheyeLens>(
        std::move(calibration), projection.radiusAt,
        std::min(projection.widest, config.number("camera/lens/cutoff_angle")));
}

} // namespace rigsight
