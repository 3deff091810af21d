#pragma once

#include "core/optics/lens.h"

#include <memory>

namespace rigsight {

/// A band of another lens's rows, with the directions stretched across and down.
class LensWindow final : public Lens {
public:
    LensWindow(std::shared_ptr<const Lens> whole, int firstRow, int rows, const Vec2& stretch = Vec2::Ones());

    const Calibration& calibration() const override { return calibration_; }
    bool sameAs(const Lens& other) const override;
    void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX, float* directionY,
                     float* directionZ) const override;
    std::optional<Vec2> project(const Vec3& pointInOptical) const override;
    bool measuresRange() const override { return whole_->measuresRange(); }

private:
    std::shared_ptr<const Lens> whole_;
    int firstRow_;
    Vec2 stretch_;
    Calibration calibration_;
};

} // namespace rigsight
