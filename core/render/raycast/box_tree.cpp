#include "core/render/raycast/box_tree.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/raycast/box_tree.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

struct BoxSearch {
    std::span<const std::vector<BoxTree::Node>> levels;
    const ConvexRegion& region;
    std::span<uint32_t> found;
    size_t count = 0;

    HWY_INLINE unsigned reachingIn(const BoxTree::Node& node) const {
        unsigned bits = 0;
        for (size_t lane = 0; lane < packetSize; lane += lanes) {
            const Vectors centre = load(node.centre, lane) - all(region.origin);
            // Far from the origin, the sums below round by more than a small box's size.
            const Floats slack = (hn::Abs(centre.x) + hn::Abs(centre.y) + hn::Abs(centre.z)) * all(1e-6F);
            const Vectors half = load(node.half, lane) + Vectors{slack, slack, slack};
            Mask inside = hn::Eq(half.x, half.x);
            for (const auto& [normal, least] : region.sides) {
                const Vectors n = all(normal);
                const Floats most = dot(n, centre) + dot({hn::Abs(n.x), hn::Abs(n.y), hn::Abs(n.z)}, half);
                inside = hn::AndNot(hn::Lt(most, all(least)), inside);
            }
            bits |= bitsOf(inside) << lane;
        }
        return bits;
    }

    /// Returns false when `found` overflows.
    bool descend(size_t level, size_t node) {
        unsigned bits = reachingIn(levels[level][node]);
        if (level == 0 && count + packetSize <= found.size()) {
            count = appendIndices(node * packetSize, bits, found, count);
            return true;
        }
        for (; bits != 0; bits &= bits - 1) {
            const size_t child = node * packetSize + std::countr_zero(bits);
            if (level > 0 ? !descend(level - 1, child) : count == found.size())
                return false;
            if (level == 0)
                found[count++] = static_cast<uint32_t>(child);
        }
        return true;
    }
};

std::optional<size_t> findBoxes(std::span<const std::vector<BoxTree::Node>> levels,
                                const ConvexRegion& region, std::span<uint32_t> found) {
    BoxSearch search{levels, region, found};
    return search.descend(levels.size() - 1, 0) ? std::optional(search.count) : std::nullopt;
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {
namespace {

HWY_EXPORT(findBoxes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

struct NumberedPoint {
    Vec3f point;
    uint32_t number;
};

/// Splits the points recursively along their longest axis, at an index where a node of the tree will end.
void sortCompactly(std::span<NumberedPoint> points) {
    if (points.size() <= packetSize)
        return;
    size_t run = packetSize;
    while (run * packetSize < points.size())
        run *= packetSize;
    const size_t middle = std::max<size_t>(1, (points.size() + run) / (2 * run)) * run;
    Box3f bounds;
    for (const NumberedPoint& each : points)
        bounds.extend(each.point);
    int axis = 0;
    bounds.sizes().maxCoeff(&axis);
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis](const NumberedPoint& each) { return each.point[axis]; });
    sortCompactly(points.first(middle));
    sortCompactly(points.subspan(middle));
}

} // namespace

std::vector<uint32_t> compactOrder(std::span<const Vec3f> points) {
    std::vector<NumberedPoint> numbered(points.size());
    for (uint32_t i = 0; i < points.size(); ++i)
        numbered[i] = {points[i].allFinite() ? points[i] : Vec3f::Zero(), i};
    sortCompactly(numbered);
    std::vector<uint32_t> order(points.size());
    std::ranges::transform(numbered, order.begin(), &NumberedPoint::number);
    return order;
}

BoxTree::BoxTree(std::vector<Box3f> boxes) {
    do {
        std::vector<Box3f> parents(std::max<size_t>(1, (boxes.size() + packetSize - 1) / packetSize));
        std::vector<Node>& nodes = levels_.emplace_back(parents.size());
        for (size_t i = 0; i < nodes.size() * packetSize; ++i) {
            const bool there = i < boxes.size() && !boxes[i].isEmpty();
            const Vec3f centre = there ? Vec3f(boxes[i].center()) : Vec3f::Zero();
            const Vec3f half =
                there ? Vec3f(boxes[i].sizes() * 0.50001F + centre.cwiseAbs() * 2e-7F) : Vec3f::Constant(NAN);
            for (int axis = 0; axis < 3; ++axis) {
                nodes[i / packetSize].centre[axis][i % packetSize] = centre[axis];
                nodes[i / packetSize].half[axis][i % packetSize] = half[axis];
            }
            if (there)
                parents[i / packetSize].extend(boxes[i]);
        }
        boxes = std::move(parents);
    } while (boxes.size() > 1);
    bounds_ = boxes.front();
}

std::optional<size_t> BoxTree::find(const ConvexRegion& region, std::span<uint32_t> found) const {
    return HWY_DYNAMIC_DISPATCH(findBoxes)(levels_, region, found);
}

} // namespace rigsight
#endif
