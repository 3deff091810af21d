#include "core/render/raycast/primitive_rays.h"

#include <bit>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/raycast/primitive_rays.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats never() {
    return all(infinity);
}

/// The interval of a line that lies inside a convex region. It is empty when `in` is above `out`.
struct Interval {
    Floats in, out, face;
};

struct Line {
    Floats x, y, z, dx, dy, dz;
};

HWY_INLINE Interval both(const Interval& a, const Interval& b) {
    return {hn::Max(a.in, b.in), hn::Min(a.out, b.out), hn::IfThenElse(hn::Gt(b.in, a.in), b.face, a.face)};
}

HWY_INLINE Floats entryOf(const Interval& interval) {
    return hn::IfThenElse(hn::Le(interval.in, interval.out), interval.in, never());
}

HWY_INLINE Interval slab(Floats start, Floats step, float half, uint32_t face) {
    const Floats perStep = all(1) / awayFromZero(step);
    const Floats low = (all(-half) - start) * perStep;
    const Floats high = (all(half) - start) * perStep;
    return {hn::Min(low, high), hn::Max(low, high), all(static_cast<float>(face))};
}

/// Intersects a line with the unit sphere. Solving from the line's point nearest the centre keeps precision
/// when the line starts far away.
HWY_INLINE Interval ball(const Line& l) {
    const Floats perSquare = all(1) / awayFromZero(l.dx * l.dx + l.dy * l.dy + l.dz * l.dz);
    const Floats middle = hn::Neg(l.x * l.dx + l.y * l.dy + l.z * l.dz) * perSquare;
    const Floats x = l.x + l.dx * middle;
    const Floats y = l.y + l.dy * middle;
    const Floats z = l.z + l.dz * middle;
    const Floats room = all(1) - (x * x + y * y + z * z);
    const Floats half = hn::Sqrt(hn::Max(room, all(0)) * perSquare);
    return {hn::IfThenElse(hn::Ge(room, all(0)), middle - half, never()), middle + half, all(curvedFace)};
}

HWY_INLINE Interval cylinder(const Line& l, float half) {
    return both(ball({l.x, l.y, all(0), l.dx, l.dy, all(0)}), slab(l.z, l.dz, half, endFace));
}

HWY_INLINE Interval capsule(const Line& l, float straight) {
    const Floats top = entryOf(ball({l.x, l.y, l.z - all(straight), l.dx, l.dy, l.dz}));
    const Floats bottom = entryOf(ball({l.x, l.y, l.z + all(straight), l.dx, l.dy, l.dz}));
    return {hn::Min(entryOf(cylinder(l, straight)), hn::Min(top, bottom)), never(), all(curvedFace)};
}

/// The side is x² + y² = r², where r = (1 - z) / 2. Solved from where the line enters the cylinder
/// around the cone, for precision.
HWY_INLINE Interval cone(const Line& l) {
    const Interval around = cylinder(l, 1);
    const Floats start = hn::IfThenElseZero(hn::Le(around.in, around.out), around.in);
    const Floats x = l.x + l.dx * start;
    const Floats y = l.y + l.dy * start;
    const Floats r = (all(1) - (l.z + l.dz * start)) * all(0.5F);
    const Floats dr = l.dz * all(-0.5F);
    const Floats a = l.dx * l.dx + l.dy * l.dy - dr * dr;
    const Floats b = x * l.dx + y * l.dy - r * dr;
    const Floats c = x * x + y * y - r * r;
    const Floats discriminant = b * b - a * c;
    // The root at which the line passes from outside to inside, in the form that holds when a is 0.
    const Floats ahead = c / awayFromZero(hn::Sqrt(hn::Max(discriminant, all(0))) - b);
    const auto throughBase =
        hn::And(hn::And(hn::Eq(around.face, all(endFace)), hn::Gt(l.dz, all(0))), hn::Le(c, all(0)));
    const auto throughSide = hn::And(hn::Ge(discriminant, all(0)), hn::Ge(ahead, all(0)));
    const Floats side = hn::IfThenElse(throughSide, around.in + ahead, never());
    return {hn::IfThenElse(throughBase, around.in, side), around.out,
            hn::IfThenElse(throughBase, all(endFace), all(curvedFace))};
}

HWY_INLINE Interval plane(const Line& l) {
    const Floats along = hn::Neg(l.z) / awayFromZero(l.dz);
    const Floats reach = hn::Max(hn::Abs(l.x + l.dx * along), hn::Abs(l.y + l.dy * along));
    return {hn::IfThenElse(hn::And(hn::Lt(l.dz, all(0)), hn::Le(reach, all(1))), along, never()), never(),
            all(endFace)};
}

HWY_INLINE Interval inside(const Primitive& primitive, const Line& l) {
    switch (primitive.kind) {
    case Primitive::Kind::Box:
        return both(both(slab(l.x, l.dx, 1, 0), slab(l.y, l.dy, 1, 1)), slab(l.z, l.dz, 1, 2));
    case Primitive::Kind::Sphere: return ball(l);
    case Primitive::Kind::Cylinder: return cylinder(l, 1);
    case Primitive::Kind::Capsule: return capsule(l, primitive.straight);
    case Primitive::Kind::Cone: return cone(l);
    case Primitive::Kind::Plane: break;
    }
    return plane(l);
}

/// Whether all the lines pass well outside the endless cylinder of radius 1 around Z. This needs no division.
HWY_INLINE bool allPassBesideAxis(const Vectors& start, const Vectors& step) {
    const Floats across = start.x * step.y;
    const Floats down = start.y * step.x;
    const Floats rounding = (hn::Abs(across) + hn::Abs(down)) * all(1e-5F);
    const Floats moment = hn::Max(hn::Abs(across - down) - rounding, all(0));
    return hn::AllTrue(Tag(), hn::Gt(moment * moment, (step.x * step.x + step.y * step.y) * all(1.001F)));
}

HWY_NOINLINE Mask withoutHoles(const CastShape& shape, Mask hit, const Vectors& position, Ints face) {
    std::array<Packet<float>, 3> at;
    Packet<uint32_t> faces;
    store(position, at, 0);
    store(face, faces[0]);
    return without(hit, [&](size_t i) { return shape.isHole({faces[i]}, {at[0][i], at[1][i], at[2][i]}); });
}

void meetLanes(const CastShape& shape, const PlacedPrimitive& placed, const RayLanes& rays, uint32_t packets,
               float heading, float precedence) {
    // These take the most divisions and roots, and a tilted one fills little of its bounding box.
    const bool isCostly =
        placed.primitive.kind == Primitive::Kind::Capsule || placed.primitive.kind == Primitive::Kind::Cone;
    for (; packets != 0; packets &= packets - 1) {
        for (size_t i = std::countr_zero(packets) * packetSize, end = i + packetSize; i < end; i += lanes) {
            const Vectors origin{load(rays.origin[0][i]), load(rays.origin[1][i]), load(rays.origin[2][i])};
            const Vectors direction{load(rays.direction[0][i]), load(rays.direction[1][i]),
                                    load(rays.direction[2][i])};
            const Vectors start = placed.linear * origin + all(placed.shift);
            const Vectors step = placed.linear * direction * all(heading);
            if (isCostly && allPassBesideAxis(start, step))
                continue;
            const Interval interval =
                inside(placed.primitive, {start.x, start.y, start.z, step.x, step.y, step.z});
            const Floats distance = entryOf(interval) * all(heading);
            const Ints face = hn::ConvertTo(IntTag(), interval.face);
            Mask hit = hn::And(hn::Ge(distance, load(rays.near[i])),
                               hn::Lt(distance * all(precedence), load(rays.far[i])));
            if (HWY_UNLIKELY(shape.isHole))
                hit = withoutHoles(shape, hit, origin + direction * distance, face);
            storeWhere(hit, distance * all(precedence), rays.far[i]);
            storeWhere(hit, distance, rays.distance[i]);
            storeWhere(hit, allInts(static_cast<int32_t>(shape.instance)), rays.instance[i]);
            storeWhere(hit, face, rays.face[i]);
        }
    }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(meetLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

void meetPrimitive(const CastShape& shape, const PlacedPrimitive& placed, const RayLanes& rays,
                   uint32_t packets, float heading, float precedence) {
    HWY_DYNAMIC_DISPATCH(meetLanes)(shape, placed, rays, packets, heading, precedence);
    if (shape.doubleSided)
        HWY_DYNAMIC_DISPATCH(meetLanes)(shape, placed, rays, packets, -heading, precedence);
}

} // namespace rigsight
#endif
