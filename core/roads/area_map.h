#pragma once

// A lookup from ground position to lane or road area, for lane masks.

#include "core/model/outline.h"

#include <memory>

namespace rigsight {

/// The values of a lane mask. All but `Nothing` are drivable. Where two areas overlap, the earlier value
/// wins.
enum class RoadArea : uint8_t { Nothing, RightLane, LeftLane, SideRoad, Parking };

struct AreaPatch {
    RoadArea area;
    Outline polygon; ///< Must be convex. In metres.
};

/// Finds the area that contains a ground point, or `Nothing` off the road. Thread-safe.
class AreaMap {
public:
    /// `cellSize` is the spacing, in metres, of the grid index, which is built on first use.
    explicit AreaMap(std::vector<AreaPatch> patches = {}, double cellSize = 1);

    const std::vector<AreaPatch>& patches() const;
    RoadArea at(const Vec2& point) const;

private:
    struct Index;
    std::shared_ptr<Index> index_;
};

} // namespace rigsight
