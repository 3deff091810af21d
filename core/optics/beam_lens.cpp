#include "core/optics/beam_lens.h"

namespace rigsight {

BeamLens::BeamLens(int columns, std::vector<Vec3f> directions)
    : Lens({.width = columns, .height = static_cast<int>(directions.size()) / columns}),
      directions_(std::move(directions)) {}

bool BeamLens::sameAs(const Lens& other) const {
    const auto* beams = dynamic_cast<const BeamLens*>(&other);
    return beams && Lens::sameAs(other) && beams->directions_ == directions_;
}

void BeamLens::raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                           float* directionY, float* directionZ) const {
    for (size_t i = 0; i < x.size(); ++i) {
        const Vec3f& beam =
            directions_.at(static_cast<size_t>(y[i]) * calibration_.width + static_cast<size_t>(x[i]));
        directionX[i] = beam.x();
        directionY[i] = beam.y();
        directionZ[i] = beam.z();
    }
}

} // namespace rigsight
