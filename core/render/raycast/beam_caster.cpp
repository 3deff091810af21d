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
        const Affine shapeFromWorld = shapes[i].worldFromShape.inverse();
        targets_.push_back({&shapes[i],
                            bounds[i],
                            shapeFromWorld,
                            {shapes[i].primitive, shapeFromWorld},
                            precedenceOf(shapes[i], bounds[i])});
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
    std::array<std::pair<float, const Target*>, mostShapes> order;
    for (size_t i = 0; i < *count; ++i) {
        const Target& target = targets_[found[i]];
        const bool meshLast = heading == lightHeading && target.shape->trees;
        order[i] = {meshLast ? infinity : target.bounds.squaredExteriorDistance(beam.region.origin), &target};
    }
    std::sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(*count));

    const RayLanes lanes{{rays.origin[0].data(), rays.origin[1].data(), rays.origin[2].data()},
                         {rays.direction[0].data(), rays.direction[1].data(), rays.direction[2].data()},
                         rays.near.data(),
                         beam.far.data(),
                         hits.distance.data(),
                         hits.instance.data(),
                         hits.face.data()};
    RaySet unsettled;
    for (const auto& [distance, target] : std::span(order).first(*count)) {
        // Testing a plane costs no more than testing its bounding box.
        const bool plane = !target->shape->trees && target->shape->primitive.kind == Primitive::Kind::Plane;
        const RaySet met = plane ? beam.live : raysMeeting(target->bounds, rays, beam);
        if (met.packets == 0)
            continue;
        if (!target->shape->trees)
            meetPrimitive(*target->shape, target->placed, lanes, met.packets, heading, target->precedence);
        else if (!rasterise(*target->shape, target->shapeFromWorld, target->precedence, rays, met, heading,
                            beam, hits))
            unsettled.add(met);
        if (heading == lightHeading)
            dropStopped(met, hits, beam);
    }
    return unsettled;
}

} // namespace rigsight
