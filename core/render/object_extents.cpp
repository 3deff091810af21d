#include "core/render/object_extents.h"

#include "core/render/scene.h"

namespace rigsight {
namespace {

/// A curved outline is then short by at most 0.03% of its radius.
constexpr int outlineSegments = 128;

/// Points and edges that bound an instance. A capsule's come from the unit one, to be stretched.
const TriangleMesh& outlineOf(const Instance& instance) {
    static const auto primitives = [] {
        std::array<TriangleMesh, static_cast<size_t>(Primitive::Kind::Plane) + 1> meshes;
        for (size_t i = 0; i < meshes.size(); ++i) {
            const auto kind = static_cast<Primitive::Kind>(i);
            meshes[i] = tessellate({kind, kind == Primitive::Kind::Capsule ? 1.0F : 0.0F}, outlineSegments);
            meshes[i].normals = {};
            meshes[i].uvs = {};
        }
        return meshes;
    }();
    return instance.part ? instance.part->mesh : primitives[static_cast<size_t>(instance.primitive.kind)];
}

std::vector<Vec3> outlinePoints(const Instance& instance, const Pose& frameFromWorld) {
    const Affine frameFromShape = frameFromWorld * instance.worldFromShape;
    const bool capsule = !instance.part && instance.primitive.kind == Primitive::Kind::Capsule;
    const double stretch = capsule ? instance.primitive.straight - 1.0 : 0.0;
    std::vector<Vec3> points;
    points.reserve(outlineOf(instance).positions.size());
    for (const Vec3f& p : outlineOf(instance).positions)
        points.push_back(frameFromShape * Vec3(p.x(), p.y(), p.z() + (p.z() > 0 ? stretch : -stretch)));
    return points;
}

/// How far a unit shape reaches along a direction, times the direction's length.
double reachOf(const Primitive& primitive, const Vec3& direction) {
    const double across = direction.head<2>().norm();
    switch (primitive.kind) {
    case Primitive::Kind::Box: return direction.lpNorm<1>();
    case Primitive::Kind::Plane: return direction.head<2>().lpNorm<1>();
    case Primitive::Kind::Cylinder: return across + std::abs(direction.z());
    case Primitive::Kind::Cone: return std::max(direction.z(), across - direction.z());
    case Primitive::Kind::Sphere:
    case Primitive::Kind::Capsule: break;
    }
    return direction.norm() + primitive.straight * std::abs(direction.z());
}

} // namespace

std::vector<VisibleExtent> visibleExtents(const Scene& scene, const HitBuffer& hits) {
    std::vector<VisibleExtent> extents(scene.objects().size());
    for (int y = 0; y < hits.instance.height(); ++y) {
        const uint32_t* row = &hits.instance.at(0, y);
        for (int x = 0, end = 0; x < hits.instance.width(); x = end) {
            while (end < hits.instance.width() && row[end] == row[x])
                ++end;
            const int object = row[x] == noInstance ? none : scene.instances()[row[x]].object;
            if (object == none)
                continue;
            extents[object].box.extend(Vec2(x, y)).extend(Vec2(end, y + 1));
            extents[object].pixels += end - x;
        }
    }
    return extents;
}

std::optional<std::array<Vec3, 2>> beyondNear(const View& view, const Vec3& from, const Vec3& to) {
    const double fromMargin = view.lens->depthOf(from) - view.near;
    const double toMargin = view.lens->depthOf(to) - view.near;
    if (fromMargin < 0 && toMargin < 0)
        return std::nullopt;
    if (fromMargin >= 0 && toMargin >= 0)
        return {{from, to}};
    const Vec3 crossing = from + (to - from) * (fromMargin / (fromMargin - toMargin));
    return {{fromMargin < 0 ? crossing : from, toMargin < 0 ? crossing : to}};
}

PixelBox fullExtent(const Scene& scene, const View& view, const LabelledObject& object) {
    PixelBox box;
    const auto include = [&](const Vec3& pointInOptical) {
        if (const auto pixel = view.lens->project(pointInOptical))
            box.extend(*pixel + Vec2::Constant(0.5));
    };
    for (const uint32_t index : object.instances) {
        const Instance& instance = scene.instances()[index];
        if ((instance.visibilityFlags & view.visibilityMask) == 0)
            continue;
        const std::vector<Vec3> points = outlinePoints(instance, view.worldFromOptical.inverse());
        if (std::ranges::all_of(points, [&](const Vec3& p) { return view.lens->depthOf(p) >= view.near; })) {
            std::ranges::for_each(points, include);
            continue;
        }
        for (const auto& corners : outlineOf(instance).triangles)
            for (size_t i = 0; i < 3; ++i)
                if (const auto edge = beyondNear(view, points[corners[i]], points[corners[(i + 1) % 3]]))
                    std::ranges::for_each(*edge, include);
    }
    return box.intersection({Vec2::Zero(), Vec2(view.lens->width(), view.lens->height())});
}

Bounds tightBounds(const Instance& instance, const Pose& frameFromWorld) {
    Bounds bounds;
    if (instance.part) {
        for (const Vec3& point : outlinePoints(instance, frameFromWorld))
            bounds.extend(point);
        return bounds;
    }
    const Affine frameFromShape = frameFromWorld * instance.worldFromShape;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 direction = frameFromShape.linear().row(axis);
        bounds.min()[axis] = frameFromShape.translation()[axis] - reachOf(instance.primitive, -direction);
        bounds.max()[axis] = frameFromShape.translation()[axis] + reachOf(instance.primitive, direction);
    }
    return bounds;
}

Bounds boundsInModel(const Scene& scene, const LabelledObject& object) {
    const Pose modelFromWorld = scene.placement().worldFromModel[object.model].inverse();
    Bounds bounds;
    for (const uint32_t index : object.instances)
        bounds.extend(tightBounds(scene.instances()[index], modelFromWorld));
    return bounds;
}

} // namespace rigsight
