#pragma once

// A lens that covers a range of the rows of another lens.

#include "core/optics/lens.h"

#include <memory>

namespace rigsight {

/// Covers `rows` rows of `whole`, starting at `firstRow`. The X and Y of each ray are multiplied by
/// `stretch`.
class LensWindow final : public Lens {
public:
    LensWindow(std::shared_ptr<const Lens> whole, int firstRow, int rows, const Vec2& stretch = Vec2::Ones());

    bool sameAs(const Lens& other) const override;
    void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX, float* directionY,
                     float* directionZ) const override;
    std::optional<Vec2> project(const Vec3& pointInOptical) const override;
    bool measuresRange() const override { return whole_->measuresRange(); }

private:
    std::shared_ptr<const Lens> whole_;
    int firstRow_;
    Vec2 stretch_;
};

} // namespace rigsight
