#pragma once

#include "core/model/outline.h"

#include <memory>

namespace rigsight {

/// The values of a lane mask. All but the first can be driven on. Where two overlap, the earlier counts.
enum class RoadArea : uint8_t { Nothing, RightLane, LeftLane, SideRoad, Parking };

struct AreaPatch {
    RoadArea area;
    Outline polygon; ///< Convex.
};

/// Which area each point of the ground is in. Threads may share it.
class AreaMap {
public:
    /// `cellSize` is that of its index, which is built on first use.
    explicit AreaMap(std::vector<AreaPatch> patches = {}, double cellSize = 1);

    const std::vector<AreaPatch>& patches() const;
    RoadArea at(const Vec2& point) const;

private:
    struct Index;
    std::shared_ptr<Index> index_;
};

} // namespace rigsight
