#include "core/render/primitive_rays.h"

#include <limits>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/primitive_rays.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, packetSize>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats all(float value) {
    return hn::Set(Tag(), value);
}

HWY_INLINE Floats never() {
    return all(std::numeric_limits<float>::infinity());
}

/// The stretch of a line that lies inside a convex region. It is empty when `in` is above `out`.
struct Stretch {
    Floats in, out, face;
};

struct Line {
    Floats x, y, z, dx, dy, dz;
};

HWY_INLINE Stretch both(const Stretch& a, const Stretch& b) {
    return {hn::Max(a.in, b.in), hn::Min(a.out, b.out), hn::IfThenElse(hn::Gt(b.in, a.in), b.face, a.face)};
}

HWY_INLINE Floats entryOf(const Stretch& stretch) {
    return hn::IfThenElse(hn::Le(stretch.in, stretch.out), stretch.in, never());
}

HWY_INLINE Floats awayFromZero(Floats value) {
    return hn::CopySign(hn::Max(hn::Abs(value), all(1e-18F)), value);
}

HWY_INLINE Stretch slab(Floats start, Floats step, float half, uint32_t face) {
    const Floats perStep = all(1) / awayFromZero(step);
    const Floats low = (all(-half) - start) * perStep;
    const Floats high = (all(half) - start) * perStep;
    return {hn::Min(low, high), hn::Max(low, high), all(static_cast<float>(face))};
}

/// Measured from the line's nearest point, which keeps its precision when the line starts far away.
HWY_INLINE Stretch ball(const Line& l) {
    const Floats perSquare = all(1) / awayFromZero(l.dx * l.dx + l.dy * l.dy + l.dz * l.dz);
    const Floats middle = hn::Neg(l.x * l.dx + l.y * l.dy + l.z * l.dz) * perSquare;
    const Floats x = l.x + l.dx * middle;
    const Floats y = l.y + l.dy * middle;
    const Floats z = l.z + l.dz * middle;
    const Floats room = all(1) - (x * x + y * y + z * z);
    const Floats half = hn::Sqrt(hn::Max(room, all(0)) * perSquare);
    return {hn::IfThenElse(hn::Ge(room, all(0)), middle - half, never()), middle + half, all(curvedFace)};
}

HWY_INLINE Stretch cylinder(const Line& l, float half) {
    return both(ball({l.x, l.y, all(0), l.dx, l.dy, all(0)}), slab(l.z, l.dz, half, endFace));
}

HWY_INLINE Stretch capsule(const Line& l, float straight) {
    const Floats top = entryOf(ball({l.x, l.y, l.z - all(straight), l.dx, l.dy, l.dz}));
    const Floats bottom = entryOf(ball({l.x, l.y, l.z + all(straight), l.dx, l.dy, l.dz}));
    return {hn::Min(entryOf(cylinder(l, straight)), hn::Min(top, bottom)), never(), all(curvedFace)};
}

/// The side is x² + y² = r², where r = (1 - z) / 2. Solved from where the line enters the cylinder
/// around the cone, for precision.
HWY_INLINE Stretch cone(const Line& l) {
    const Stretch around = cylinder(l, 1);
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

HWY_INLINE Stretch plane(const Line& l) {
    const Floats along = hn::Neg(l.z) / awayFromZero(l.dz);
    const Floats reach = hn::Max(hn::Abs(l.x + l.dx * along), hn::Abs(l.y + l.dy * along));
    return {hn::IfThenElse(hn::And(hn::Lt(l.dz, all(0)), hn::Le(reach, all(1))), along, never()), never(),
            all(endFace)};
}

HWY_INLINE Stretch inside(const Primitive& primitive, const Line& l) {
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

HWY_INLINE Floats rowTimes(const float* row, const std::array<const float*, 3>& vector, size_t lane) {
    return all(row[0]) * hn::LoadU(Tag(), vector[0] + lane) +
           all(row[1]) * hn::LoadU(Tag(), vector[1] + lane) +
           all(row[2]) * hn::LoadU(Tag(), vector[2] + lane);
}

void enterLanes(const PlacedPrimitive& placed, const PacketRays& rays, float heading, PacketLanes& distance,
                PacketLanes& face) {
    const float* m = placed.unitFromWorld.data();
    for (size_t lane = 0; lane < packetSize; lane += hn::Lanes(Tag())) {
        const Line line{rowTimes(m, rays.origin, lane) + all(m[3]),
                        rowTimes(m + 4, rays.origin, lane) + all(m[7]),
                        rowTimes(m + 8, rays.origin, lane) + all(m[11]),
                        rowTimes(m, rays.direction, lane) * all(heading),
                        rowTimes(m + 4, rays.direction, lane) * all(heading),
                        rowTimes(m + 8, rays.direction, lane) * all(heading)};
        const Stretch stretch = inside(placed.primitive, line);
        hn::StoreU(entryOf(stretch) * all(heading), Tag(), distance.data() + lane);
        hn::StoreU(stretch.face, Tag(), face.data() + lane);
    }
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(enterLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

void enterPrimitive(const PlacedPrimitive& placed, const PacketRays& rays, float heading,
                    PacketLanes& distance, PacketLanes& face) {
    HWY_DYNAMIC_DISPATCH(enterLanes)(placed, rays, heading, distance, face);
}

} // namespace rigsight
#endif
