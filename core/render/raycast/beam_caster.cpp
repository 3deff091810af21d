#include "core/render/raycast/beam_caster.h"

#include "core/render/raycast/mesh_trees.h"
#include "core/render/raycast/rasteriser.h"

namespace rigsight {
namespace {

/// With more shapes than this in a beam, a search for each ray is faster.
constexpr size_t mostShapes = 192;

/// Returns the factor on hit distances that breaks ties between coplanar surfaces. A mesh wins over a
/// primitive, as in Embree, and then the smaller shape wins, such as a mat over its floor. The bias is a few
/// times the rounding error.
float precedenceOf(const CastShape& shape, const Box3f& bounds) {
    // Smallness runs from 0 at a diagonal of 128 m to 1 at 0.125 m.
    const float smallness = std::fmin(std::fmax((7 - std::log2(bounds.diagonal().norm())) / 10, 0.0F), 1.0F);
    return 1 - widestPrecedence * (smallness + (shape.trees ? 1.25F : 0)) / 2.25F;
}

/// Eigen's own has branches, which mispredict.
float squaredDistanceTo(const Box3f& box, const Vec3f& point) {
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float beyond = std::max(box.min()[axis] - point[axis], point[axis] - box.max()[axis]);
        sum += beyond * (beyond + std::abs(beyond));
    }
    return std::abs(sum) / 2; // a sum of zeros can be -0
}

/// Holds a shape's place in a beam's list in its lowest bits, and its distance above them.
using SortKey = int32_t;
constexpr SortKey placeBits = 0xFF;
static_assert(mostShapes <= placeBits + 1);

/// Returns the keys' places in ascending order of key. Counting is faster than `std::sort`, whose branches
/// mispredict.
std::array<uint8_t, mostShapes> ascending(std::span<const SortKey> keys) {
    std::array<uint8_t, mostShapes> order;
    for (const SortKey key : keys) {
        int rank = 0;
        for (const SortKey other : keys)
            rank += other < key ? 1 : 0;
        order[rank] = key & placeBits;
    }
    return order;
}

} // namespace

BeamCaster::BeamCaster(std::span<const CastShape> shapes) {
    std::vector<Box3f> bounds(shapes.size());
    std::vector<Vec3f> centres(shapes.size());
    for (size_t i = 0; i < shapes.size(); ++i) {
        const CastShape& shape = shapes[i];
        bounds[i] = safeBounds(shape.worldFromShape,
                               shape.trees ? shape.trees->forBeams().boxes.bounds().cast<double>()
                                           : boundsOf(shape.primitive));
        centres[i] = bounds[i].center();
    }
    std::vector<Box3f> ordered;
    ordered.reserve(shapes.size());
    targets_.reserve(shapes.size());
    for (const uint32_t i : compactOrder(centres)) {
        const CastShape& shape = shapes[i];
        const Affine shapeFromWorld = shape.worldFromShape.inverse();
        targets_.push_back({&shape, shapeFromWorld, {shape.primitive, shapeFromWorld}, precedences_.size()});
        outlines_.push_back({bounds[i], shape.trees != nullptr,
                             !shape.trees && shape.primitive.kind == Primitive::Kind::Plane});
        if (shape.isJoined())
            for (const Box3f& part : shape.trees->forBeams().partBounds)
                precedences_.push_back(
                    precedenceOf(shape, safeBounds(shape.worldFromShape, part.cast<double>())));
        else
            precedences_.push_back(precedenceOf(shape, bounds[i]));
        ordered.push_back(bounds[i]);
    }
    tree_ = BoxTree(std::move(ordered));
}

std::optional<RaySet> BeamCaster::sweep(const RayBatch& rays, float heading, HitBatch& hits) const {
    Beam beam;
    if (!fitBeam(rays, beam, hits))
        return std::nullopt;
    std::array<uint32_t, mostShapes> found;
    const std::optional<size_t> count = beam.live.packets == 0 ? 0 : tree_.find(beam.region, found);
    if (!count)
        return std::nullopt;

    // Test the nearest shape first, because the rays that it stops need not be tested against the rest.
    std::array<SortKey, mostShapes> keys;
    for (size_t i = 0; i < *count; ++i) {
        const auto& [bounds, isMesh, isPlane] = outlines_[found[i]];
        const float squared = squaredDistanceTo(bounds, beam.region.origin);
        // Positive floats are in the order of their bits. For shadows, primitives are the cheaper test.
        const SortKey distance =
            std::bit_cast<SortKey>(squared) | (heading == lightHeading && isMesh ? INT32_MAX : 0);
        keys[i] = (distance & ~placeBits) | static_cast<SortKey>(i);
    }
    const auto order = ascending(std::span(keys).first(*count));

    const RayLanes lanes{{rays.origin[0].data(), rays.origin[1].data(), rays.origin[2].data()},
                         {rays.direction[0].data(), rays.direction[1].data(), rays.direction[2].data()},
                         rays.near.data(),
                         beam.far.data(),
                         hits.distance.data(),
                         hits.instance.data(),
                         hits.face.data()};
    RaySet unsettled;
    for (const size_t place : std::span(order).first(*count)) {
        const auto& [bounds, isMesh, isPlane] = outlines_[found[place]];
        const Target& target = targets_[found[place]];
        // Testing a plane costs no more than testing its bounding box.
        const RaySet met = isPlane ? beam.live : raysMeeting(bounds, rays, beam);
        if (met.packets == 0)
            continue;
        const float* precedences = &precedences_[target.firstPrecedence];
        if (!isMesh)
            meetPrimitive(*target.shape, target.placed, lanes, met.packets, heading, *precedences);
        else if (!rasterise(*target.shape, target.shapeFromWorld, precedences, rays, met, heading, beam,
                            hits))
            unsettled.add(met);
        if (heading == lightHeading)
            dropStopped(met, hits, beam);
    }
    return unsettled;
}

} // namespace rigsight
