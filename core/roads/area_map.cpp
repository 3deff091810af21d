#include "core/roads/area_map.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace rigsight {
namespace {

bool holds(const Outline& convex, const Vec2& point) {
    const Vec2* from = &convex.back();
    for (const Vec2& to : convex) {
        if ((to.x() - from->x()) * (point.y() - from->y()) - (to.y() - from->y()) * (point.x() - from->x()) <
            -1e-12)
            return false;
        from = &to;
    }
    return true;
}

} // namespace

struct AreaMap::Index {
    std::vector<AreaPatch> patches;
    double cellSize;
    std::once_flag built;
    std::unordered_map<uint64_t, std::vector<const AreaPatch*>> cells;

    int stepOf(double coordinate) const {
        return static_cast<int>(std::floor(std::clamp(coordinate / cellSize, -1e9, 1e9)));
    }
    static uint64_t keyOf(int column, int row) {
        return uint64_t{static_cast<uint32_t>(column)} << 32U | static_cast<uint32_t>(row);
    }

    void build() {
        for (const AreaPatch& patch : patches) {
            const Eigen::AlignedBox2d whole = boundsOf(patch.polygon);
            for (int column = stepOf(whole.min().x()); column <= stepOf(whole.max().x()); ++column) {
                const Eigen::AlignedBox2d part = boundsOf(
                    sliceOf(patch.polygon, Vec2::UnitX(), column * cellSize, (column + 1) * cellSize));
                for (int row = stepOf(part.min().y()); row <= stepOf(part.max().y()); ++row)
                    cells[keyOf(column, row)].push_back(&patch);
            }
        }
    }
};

AreaMap::AreaMap(std::vector<AreaPatch> patches, double cellSize) : index_(std::make_shared<Index>()) {
    std::erase_if(patches, [](const AreaPatch& patch) { return std::abs(areaOf(patch.polygon)) < 1e-14; });
    for (AreaPatch& patch : patches)
        if (areaOf(patch.polygon) < 0)
            std::ranges::reverse(patch.polygon);
    std::ranges::stable_sort(patches, {}, &AreaPatch::area);
    index_->patches = std::move(patches);
    index_->cellSize = cellSize;
}

const std::vector<AreaPatch>& AreaMap::patches() const {
    return index_->patches;
}

RoadArea AreaMap::at(const Vec2& point) const {
    std::call_once(index_->built, &Index::build, index_.get());
    const auto cell = index_->cells.find(Index::keyOf(index_->stepOf(point.x()), index_->stepOf(point.y())));
    if (cell != index_->cells.end())
        for (const AreaPatch* patch : cell->second)
            if (holds(patch->polygon, point))
                return patch->area;
    return RoadArea::Nothing;
}

} // namespace rigsight
