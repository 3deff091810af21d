#include "core/render/raycast/beam.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/raycast/beam.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// The widest range of ray slopes in a beam. A wider beam contains far more shapes than its rays hit.
constexpr float widestSpread = 0.7F;

Eigen::Matrix3f axesAlong(const Vec3f& direction) {
    const Vec3f ahead = direction.normalized();
    // Keep the first axis horizontal where possible, because most cameras' rows are.
    const Vec3f across =
        ahead.cross(std::abs(ahead.z()) < 0.99F ? Vec3f::UnitZ() : Vec3f::UnitX()).normalized();
    Eigen::Matrix3f axes;
    axes.row(0) = across;
    axes.row(1) = ahead.cross(across);
    axes.row(2) = ahead;
    return axes;
}

HWY_INLINE Mask differs(const Vectors& a, const Vectors& b) {
    return hn::Not(hn::And(hn::Eq(a.x, b.x), hn::And(hn::Eq(a.y, b.y), hn::Eq(a.z, b.z))));
}

void findLive(const RayBatch& rays, Beam& beam, HitBatch& hits) {
    beam.live = {};
    uint32_t packets = 0;
    for (size_t i = 0; i < (rays.count + packetSize - 1) / packetSize * packetSize; i += lanes) {
        const Mask live = hn::And(
            hn::Gt(load(rays.far[i]), load(rays.near[i])),
            hn::Lt(hn::Iota(Tag(), 0) + all(static_cast<float>(i)), all(static_cast<float>(rays.count))));
        store(hn::IfThenElse(live, load(rays.far[i]), all(-1)), beam.far[i]);
        beam.live.rays[i / packetSize] |= bitsOf(live) << i % packetSize;
        packets |= static_cast<uint32_t>(!hn::AllFalse(Tag(), live)) << i / packetSize;
        store(allInts(static_cast<int32_t>(noInstance)), hits.instance[i]);
        store(all(infinity), hits.distance[i]);
        store(allInts(0), hits.face[i]);
        store(all(0), hits.u[i]);
        store(all(0), hits.v[i]);
    }
    beam.live.packets = packets;
}

Beam::Shared sharedBy(const RayBatch& rays, const Beam& beam) {
    const auto areAll = [&](const VectorPerRay& vectors, const Vec3f& same) HWY_ATTR {
        for (unsigned packets = beam.live.packets; packets != 0; packets &= packets - 1)
            for (size_t lane = 0; lane < packetSize; lane += lanes)
                if (const size_t i = std::countr_zero(packets) * packetSize + lane;
                    !hn::AllFalse(Tag(), hn::And(hn::Gt(load(beam.far[i]), all(0)),
                                                 differs(load(vectors, i), all(same)))))
                    return false;
        return true;
    };
    if (areAll(rays.origin, beam.region.origin))
        return Beam::Shared::Origin;
    return areAll(rays.direction, beam.direction) ? Beam::Shared::Direction : Beam::Shared::Nothing;
}

/// The ranges of the rays' slopes and origins relative to the reference ray, in the beam's axes.
struct AngularBounds {
    Range slopeX, slopeY, x, y, z, end;
    Mask astray = hn::FirstN(Tag(), 0);

    HWY_INLINE AngularBounds() = default;
};

/// What the rays share is worked out once, and not for each.
template <Beam::Shared Shared>
HWY_INLINE AngularBounds measure(const RayBatch& rays, Beam& beam) {
    AngularBounds spread;
    const Eigen::Matrix3f axes = beam.axes;
    const Vectors firstOrigin = all(beam.region.origin);
    const Vectors firstDirection = all(beam.direction);
    Vectors perStep;
    Vectors slopes;
    Floats turned = all(0); // has a sign bit where some component's sign is not the reference ray's
    const auto takeDirection = [&](const Vectors& direction) HWY_ATTR {
        perStep = {all(1) / awayFromZero(direction.x), all(1) / awayFromZero(direction.y),
                   all(1) / awayFromZero(direction.z)};
        const Vectors along = axes * direction;
        const Floats perAhead = all(1) / along.z;
        slopes = {along.x * perAhead, along.y * perAhead, along.z};
        spread.astray = hn::Or(spread.astray, hn::Not(hn::Gt(along.z, all(0))));
        spread.slopeX.take(slopes.x);
        spread.slopeY.take(slopes.y);
        turned =
            hn::Or(hn::Or(turned, hn::Xor(direction.x, firstDirection.x)),
                   hn::Or(hn::Xor(direction.y, firstDirection.y), hn::Xor(direction.z, firstDirection.z)));
    };
    Vectors start = all(Vec3f(0, 0, 0));
    const auto takeStart = [&]() HWY_ATTR {
        spread.x.take(start.x);
        spread.y.take(start.y);
        spread.z.take(start.z);
    };
    takeDirection(firstDirection);
    takeStart();
    forPackets(beam.live.packets, [&](size_t i) HWY_ATTR {
        const Floats far = load(beam.far[i]);
        // A skipped ray is replaced by the reference ray, so that it does not widen the bounds.
        const Mask live = hn::Gt(far, all(0));
        if constexpr (Shared != Beam::Shared::Direction) {
            takeDirection(choose(live, load(rays.direction, i), firstDirection));
            store(slopes, beam.slopes, i);
            store(perStep, beam.perStep, i);
        }
        if constexpr (Shared != Beam::Shared::Origin) {
            start = axes * (choose(live, load(rays.origin, i), firstOrigin) - firstOrigin);
            store(start, beam.offsets, i);
            takeStart();
        }
        spread.end.take(hn::MulAdd(far, slopes.z, start.z));
    });
    beam.inOneOctant = hn::AllFalse(IntTag(), hn::Lt(hn::BitCast(IntTag(), turned), allInts(0)));
    if constexpr (Shared == Beam::Shared::Direction)
        store(perStep, beam.perStep, 0);
    return spread;
}

HWY_INLINE AngularBounds measureAny(const RayBatch& rays, Beam& beam) {
    switch (beam.shared) {
    case Beam::Shared::Origin: return measure<Beam::Shared::Origin>(rays, beam);
    case Beam::Shared::Direction: return measure<Beam::Shared::Direction>(rays, beam);
    case Beam::Shared::Nothing: break;
    }
    return measure<Beam::Shared::Nothing>(rays, beam);
}

bool fitLanes(const RayBatch& rays, Beam& beam, HitBatch& hits) {
    findLive(rays, beam, hits);
    if (beam.live.packets == 0)
        return true;
    const size_t packet = std::countr_zero(beam.live.packets);
    const size_t first = packet * packetSize + std::countr_zero(beam.live.rays[packet]);
    beam.region.origin = rays.originOf(first);
    beam.direction = rays.directionOf(first);
    const Eigen::Matrix3f axes = beam.axes = axesAlong(beam.direction);
    beam.shared = sharedBy(rays, beam);
    const AngularBounds spread = measureAny(rays, beam);

    constexpr float slack = 1e-5F;
    const Vec2f lowSlope(leastOf(spread.slopeX.low) - slack, leastOf(spread.slopeY.low) - slack);
    const Vec2f highSlope(mostOf(spread.slopeX.high) + slack, mostOf(spread.slopeY.high) + slack);
    if (!hn::AllFalse(Tag(), spread.astray) || !((highSlope - lowSlope).array() < widestSpread).all())
        return false;
    Vec3f low(leastOf(spread.x.low), leastOf(spread.y.low), leastOf(spread.z.low));
    Vec3f high(mostOf(spread.x.high), mostOf(spread.y.high), mostOf(spread.z.high));
    const float margin = slack * (high - low).sum();
    low.array() -= margin;
    high.array() += margin;
    // No ray slopes out through these planes, so the ray origins alone decide their offsets.
    for (int axis = 0; axis < 2; ++axis) {
        beam.region.sides[2 * axis] = {axes.row(axis) - lowSlope[axis] * axes.row(2),
                                       low[axis] - lowSlope[axis] * low.z()};
        beam.region.sides[2 * axis + 1] = {highSlope[axis] * axes.row(2) - axes.row(axis),
                                           highSlope[axis] * low.z() - high[axis]};
    }
    beam.region.sides[4] = {axes.row(2), low.z()};
    beam.region.sides[5] = {-axes.row(2), -mostOf(spread.end.high) * (1 + slack) - margin};
    return true;
}

HWY_INLINE Mask missed(const HitBatch& hits, size_t i) {
    return hn::RebindMask(Tag(),
                          hn::Eq(loadInts(hits.instance[i]), allInts(static_cast<int32_t>(noInstance))));
}

void dropLanes(const RaySet& tried, const HitBatch& hits, Beam& beam) {
    forPackets(tried.packets, [&](size_t i) HWY_ATTR {
        store(hn::IfThenElse(missed(hits, i), load(beam.far[i]), all(-1)), beam.far[i]);
    });
}

/// `slab(axis, i)` returns the distances at which a vector of rays enters and leaves the box's slab.
template <typename Slab>
HWY_INLINE RaySet raysInSlabs(const RayBatch& rays, const Beam& beam, const Slab& slab) {
    RaySet met;
    uint32_t packets = 0;
    for (uint32_t bits = beam.live.packets; bits != 0; bits &= bits - 1) {
        const size_t packet = std::countr_zero(bits);
        unsigned inside = 0;
        for (size_t lane = 0, i = packet * packetSize; lane < packetSize; lane += lanes, i += lanes) {
            Floats in = load(rays.near[i]);
            Floats out = load(beam.far[i]);
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis) {
                const auto [enters, leaves] = slab(axis, i);
                in = hn::Max(in, enters);
                out = hn::Min(out, leaves);
            }
            inside |= bitsOf(hn::Le(in, out * all(1.000001F + widestPrecedence))) << lane;
        }
        inside &= beam.live.rays[packet];
        met.rays[packet] = inside;
        packets |= static_cast<uint32_t>(inside != 0) << packet;
    }
    met.packets = packets;
    return met;
}

RaySet meetLanes(const Box3f& box, const RayBatch& rays, const Beam& beam) {
    // Rays in one octant all enter by the same three faces.
    Vec3f entry;
    Vec3f exit;
    for (int axis = 0; axis < 3; ++axis) {
        const std::array faces{box.min()[axis], box.max()[axis]};
        entry[axis] = faces[std::signbit(beam.direction[axis]) ? 1 : 0];
        exit[axis] = faces[std::signbit(beam.direction[axis]) ? 0 : 1];
    }
    if (beam.shared == Beam::Shared::Direction)
        return raysInSlabs(rays, beam, [&](int axis, size_t i) HWY_ATTR {
            const Floats origin = load(rays.origin[axis][i]);
            const Floats perStep = all(beam.perStep[axis][0]);
            return std::pair{(all(entry[axis]) - origin) * perStep, (all(exit[axis]) - origin) * perStep};
        });
    if (beam.shared == Beam::Shared::Origin && beam.inOneOctant)
        return raysInSlabs(rays, beam,
                           [&, toEntry = Vec3f(entry - beam.region.origin),
                            toExit = Vec3f(exit - beam.region.origin)](int axis, size_t i) HWY_ATTR {
                               const Floats perStep = load(beam.perStep[axis][i]);
                               return std::pair{all(toEntry[axis]) * perStep, all(toExit[axis]) * perStep};
                           });
    return raysInSlabs(rays, beam, [&](int axis, size_t i) HWY_ATTR {
        const Floats origin = load(rays.origin[axis][i]);
        const Floats first = (all(entry[axis]) - origin) * load(beam.perStep[axis][i]);
        const Floats second = (all(exit[axis]) - origin) * load(beam.perStep[axis][i]);
        return std::pair{hn::Min(first, second), hn::Max(first, second)};
    });
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(fitLanes);
HWY_EXPORT(dropLanes);
HWY_EXPORT(meetLanes);
// NOLINTEND(modernize-avoid-c-arrays)

bool fitBeam(const RayBatch& rays, Beam& beam, HitBatch& hits) {
    return HWY_DYNAMIC_DISPATCH(fitLanes)(rays, beam, hits);
}

void dropStopped(const RaySet& tried, const HitBatch& hits, Beam& beam) {
    HWY_DYNAMIC_DISPATCH(dropLanes)(tried, hits, beam);
}

RaySet raysMeeting(const Box3f& box, const RayBatch& rays, const Beam& beam) {
    return HWY_DYNAMIC_DISPATCH(meetLanes)(box, rays, beam);
}

} // namespace rigsight
#endif
