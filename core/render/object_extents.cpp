#include "core/render/object_extents.h"

#include "core/base/threads/parallel.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"

#include <atomic>

namespace rigsight {
namespace {

/// With this many segments, a curved outline is too small by at most 0.03% of its radius.
constexpr int outlineSegments = 128;

/// Returns a mesh that outlines the instance. For a capsule it is the unit capsule, which the caller
/// stretches.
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

/// Calls `take` with each of the outline's points.
template <typename Visitor>
void forOutlinePoints(const Instance& instance, const Affine& frameFromShape, Visitor take) {
    const bool capsule = !instance.part && instance.primitive.kind == Primitive::Kind::Capsule;
    const double stretch = capsule ? instance.primitive.straight - 1.0 : 0.0;
    const Eigen::Matrix3d axes = frameFromShape.linear();
    const Vec3 origin = frameFromShape.translation();
    for (const Vec3f& p : outlineOf(instance).positions)
        take(Vec3(origin + axes.col(0) * double{p.x()} + axes.col(1) * double{p.y()} +
                  axes.col(2) * (p.z() + std::copysign(stretch, p.z()))));
}

/// The point of a unit shape that lies farthest along a direction.
Vec3 farthestPointOf(const Primitive& primitive, const Vec3& direction) {
    Vec3 corner = direction.unaryExpr([](double along) { return std::copysign(1.0, along); });
    const Vec2 rim = direction.head<2>().normalized();
    switch (primitive.kind) {
    case Primitive::Kind::Box: return corner;
    case Primitive::Kind::Plane: return {corner.x(), corner.y(), 0};
    case Primitive::Kind::Cylinder: return {rim.x(), rim.y(), corner.z()};
    case Primitive::Kind::Cone:
        return 2 * direction.z() > direction.head<2>().norm() ? Vec3::UnitZ() : Vec3(rim.x(), rim.y(), -1);
    case Primitive::Kind::Sphere:
    case Primitive::Kind::Capsule: break;
    }
    return direction.normalized() + Vec3(0, 0, primitive.straight * corner.z());
}

Vec3 farthestPointOf(const Primitive& primitive, const Affine& frameFromShape, const Vec3& directionInFrame) {
    return frameFromShape *
           farthestPointOf(primitive, frameFromShape.linear().transpose() * directionInFrame);
}

/// Returns the 2D bounding box of a primitive that lies wholly ahead of a rectilinear lens. Each side of the
/// box is a plane through the camera centre, which is rotated to the farthest point beyond it until there is
/// none.
PixelBox extentInPerspective(const Calibration& lens, const Primitive& primitive,
                             const Affine& opticalFromShape) {
    constexpr int mostTurns = 20;
    PixelBox box;
    for (const Vec3& side :
         {Vec3(lens.fx, lens.skew, 0), Vec3(-lens.fx, -lens.skew, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
        Vec3 point = opticalFromShape.translation();
        for (int turn = 0; turn < mostTurns; ++turn) {
            const Vec3 outward = side - Vec3::UnitZ() * (side.dot(point) / point.z());
            point = farthestPointOf(primitive, opticalFromShape, outward);
            if (outward.dot(point) < 1e-12 * outward.norm() * point.z())
                break;
        }
        box.extend(lens.pixelOf(point.hnormalized()) + Vec2::Constant(0.5));
    }
    return box;
}

/// Returns the 2D bounding box of a mesh through a rectilinear lens; nullopt if it reaches nearer than
/// `near`.
std::optional<PixelBox> extentInPerspective(const Calibration& lens, const TriangleMesh& mesh,
                                            const Affine& opticalFromShape, double near) {
    Eigen::Matrix3d intrinsics;
    intrinsics << lens.fx, lens.skew, lens.cx + 0.5, 0, lens.fy, lens.cy + 0.5, 0, 0, 1;
    const Eigen::Matrix<double, 3, 4> projection = intrinsics * opticalFromShape.affine();
    const Eigen::Matrix<double, 2, 4> toPixel = projection.topRows<2>();
    PixelBox box;
    double nearest = near;
    for (const Vec3f& position : mesh.positions) {
        const double x = position.x();
        const double y = position.y();
        const double z = position.z();
        const double depth =
            projection(2, 0) * x + projection(2, 1) * y + projection(2, 2) * z + projection(2, 3);
        nearest = std::min(nearest, depth);
        box.extend(
            Vec2((toPixel.col(0) * x + toPixel.col(1) * y + toPixel.col(2) * z + toPixel.col(3)) / depth));
    }
    return nearest < near ? std::nullopt : std::optional(box);
}

/// The part of a segment that lies beyond the near plane.
std::optional<std::array<Vec3, 2>> beyondNear(const View& view, const Vec3& from, const Vec3& to) {
    const double fromMargin = from.z() - view.near;
    const double toMargin = to.z() - view.near;
    if (fromMargin < 0 && toMargin < 0)
        return std::nullopt;
    if (fromMargin >= 0 && toMargin >= 0)
        return {{from, to}};
    Vec3 crossing = from + (to - from) * (fromMargin / (fromMargin - toMargin));
    crossing.z() = view.near;
    return {{fromMargin < 0 ? crossing : from, toMargin < 0 ? crossing : to}};
}

struct SeenPoint {
    Vec3 point;
    std::optional<Vec2> pixel; ///< In pixel-edge coordinates; empty if it does not project.
};

SeenPoint seenAt(const View& view, const Vec3& point) {
    const auto pixel = view.lens->depthOf(point) >= view.near ? view.lens->project(point) : std::nullopt;
    return {point, pixel ? std::optional<Vec2>(*pixel + Vec2::Constant(0.5)) : std::nullopt};
}

/// Whether a segment must be subdivided: it spans more than a degree, and the lens is not rectilinear.
bool bends(const View& view, const SeenPoint& a, const SeenPoint& b) {
    constexpr double cosineOfDegree = 0.99985;
    return !view.lens->keepsLinesStraight() &&
           a.point.dot(b.point) < cosineOfDegree * a.point.norm() * b.point.norm();
}

void tracePiece(const View& view, const SeenPoint& a, const SeenPoint& b, int depth,
                const std::function<void(const Vec2&, const Vec2&)>& take) {
    constexpr int maxHalvings = 16;
    // A jump of half the image is the seam of a panorama.
    const bool whole =
        a.pixel && b.pixel &&
        (view.lens->keepsLinesStraight() || std::abs(a.pixel->x() - b.pixel->x()) < view.lens->width() / 2.0);
    if (depth < maxHalvings && (bends(view, a, b) || (!whole && (a.pixel || b.pixel)))) {
        // Split halfway in angle, because one end may be far nearer than the other.
        const double share = a.point.norm() / std::max(a.point.norm() + b.point.norm(), 1e-300);
        const SeenPoint middle = seenAt(view, a.point + share * (b.point - a.point));
        tracePiece(view, a, middle, depth + 1, take);
        tracePiece(view, middle, b, depth + 1, take);
    } else if (whole) {
        take(*a.pixel, *b.pixel);
    }
}

/// Projects a segment given in the optical frame, and calls `take` with the pixel ends of each short piece.
void traceLine(const View& view, const Vec3& from, const Vec3& to,
               const std::function<void(const Vec2&, const Vec2&)>& take) {
    const auto line = view.lens->measuresRange() ? std::array{from, to} : beyondNear(view, from, to);
    if (line)
        tracePiece(view, seenAt(view, (*line)[0]), seenAt(view, (*line)[1]), 0, take);
}

} // namespace

std::vector<VisibleExtent> visibleExtents(const Scene& scene, const HitBuffer& hits) {
    constexpr int bands = 8;
    const int width = hits.instance.width();
    const int height = hits.instance.height();
    std::array<std::vector<VisibleExtent>, bands> inBand;
    parallelFor(bands, [&](size_t index) {
        std::vector<VisibleExtent>& extents = inBand[index];
        extents.resize(scene.objects().size());
        const auto band = static_cast<int>(index);
        for (int y = band * height / bands; y < (band + 1) * height / bands; ++y) {
            const uint32_t* row = &hits.instance.at(0, y);
            for (int x = 0, end = 0; x < width; x = end) {
                const uint32_t instance = row[x];
                end = static_cast<int>(
                    std::find_if(row + x, row + width, [&](uint32_t other) { return other != instance; }) -
                    row);
                const int object = instance == noInstance ? none : scene.instances()[instance].object;
                if (object == none)
                    continue;
                extents[object].box.extend(Vec2(x, y)).extend(Vec2(end, y + 1));
                extents[object].pixels += end - x;
            }
        }
    });
    std::vector<VisibleExtent> whole = std::move(inBand.front());
    for (const std::vector<VisibleExtent>& extents : std::span(inBand).subspan(1))
        for (size_t i = 0; i < whole.size(); ++i) {
            whole[i].box.extend(extents[i].box);
            whole[i].pixels += extents[i].pixels;
        }
    return whole;
}

std::vector<std::array<Vec2, 2>> edgesOfBox(const View& view, const Pose& opticalFromBox, const Vec3& size) {
    const Bounds bounds(-size / 2, size / 2);
    const auto corner = [&](unsigned bits) -> Vec3 {
        return opticalFromBox * bounds.corner(static_cast<Bounds::CornerType>(bits));
    };
    std::vector<std::array<Vec2, 2>> edges;
    for (unsigned from = 0; from < 8; ++from)
        for (const unsigned axisBit : {1U, 2U, 4U})
            if ((from & axisBit) == 0)
                traceLine(view, corner(from), corner(from | axisBit),
                          [&](const Vec2& a, const Vec2& b) { edges.push_back({a, b}); });
    return edges;
}

PixelBox amodalBoundingBox(const Scene& scene, const View& view, const LabelledObject& object) {
    PixelBox box;
    const std::function<void(const Vec2&, const Vec2&)> include = [&](const Vec2& a, const Vec2& b) {
        box.extend(a).extend(b);
    };
    for (const uint32_t index : object.instances) {
        const Instance& instance = scene.instances()[index];
        if ((instance.visibilityFlags & view.visibilityMask) == 0)
            continue;
        const Affine opticalFromShape = view.worldFromOptical.inverse() * instance.worldFromShape;
        const bool straight = view.lens->keepsLinesStraight();
        if (straight && !instance.part &&
            farthestPointOf(instance.primitive, opticalFromShape, -Vec3::UnitZ()).z() >= view.near) {
            box.extend(extentInPerspective(view.lens->calibration(), instance.primitive, opticalFromShape));
            continue;
        }
        if (straight && instance.part) {
            if (const auto own = extentInPerspective(view.lens->calibration(), instance.part->mesh,
                                                     opticalFromShape, view.near)) {
                box.extend(*own);
                continue;
            }
        }
        std::vector<SeenPoint> points;
        points.reserve(outlineOf(instance).positions.size());
        bool allSeen = true;
        forOutlinePoints(instance, opticalFromShape, [&](const Vec3& point) {
            const std::optional<Vec2>& pixel = points.emplace_back(seenAt(view, point)).pixel;
            allSeen &= pixel.has_value();
            if (pixel)
                box.extend(*pixel);
        });
        if (straight && allSeen)
            continue;
        for (const auto& corners : outlineOf(instance).triangles)
            for (size_t i = 0; i < 3; ++i)
                if (const SeenPoint &a = points[corners[i]], &b = points[corners[(i + 1) % 3]];
                    !a.pixel || !b.pixel || bends(view, a, b))
                    traceLine(view, a.point, b.point, include);
    }
    return box;
}

size_t countUnoccludedPixels(const Scene& scene, const View& view, const LabelledObject& object,
                             const PixelBox& region, Image<uint8_t>* mask) {
    const auto caster = scene.casterFor(object, view.visibilityMask);
    std::atomic<size_t> covered = 0;
    forEachTile(*view.lens, region, [&](const PixelBatch& pixels) {
        RayBatch rays;
        HitBatch hits;
        generateCameraRays(view, scene.origin(), pixels, rays);
        caster->intersect(rays, hits);
        covered += pixels.count -
                   std::count(hits.instance.begin(), hits.instance.begin() + pixels.count, noInstance);
        for (size_t i = 0; mask && i < pixels.count; ++i)
            (*mask)[pixels.index[i]] = hits.instance[i] == noInstance ? 0 : 255;
    });
    return covered;
}

Bounds tightBounds(const Instance& instance, const Pose& frameFromWorld) {
    const Affine frameFromShape = frameFromWorld * instance.worldFromShape;
    Bounds bounds;
    if (!instance.part) {
        for (int axis = 0; axis < 3; ++axis)
            for (const double side : {-1, 1})
                bounds.extend(farthestPointOf(instance.primitive, frameFromShape, Vec3::Unit(axis) * side));
        return bounds;
    }
    // A mesh is usually aligned with its model's axes, and then its own bounding box is already tight.
    const Eigen::Array33d sizes = frameFromShape.linear().array().abs();
    if ((sizes.rowwise().sum() <= sizes.rowwise().maxCoeff() * (1 + 1e-12)).all())
        return transformed(frameFromShape, instance.part->bounds);
    forOutlinePoints(instance, frameFromShape, [&](const Vec3& point) { bounds.extend(point); });
    return bounds;
}

TriangleMesh trianglesOf(const Instance& instance, const Pose& frameFromWorld, int segments) {
    TriangleMesh mesh = instance.part ? instance.part->mesh : tessellate(instance.primitive, segments);
    const Affine frameFromShape = frameFromWorld * instance.worldFromShape;
    const Eigen::Matrix3f forNormals = frameFromShape.linear().inverse().transpose().cast<float>();
    for (Vec3f& position : mesh.positions)
        position = (frameFromShape * position.cast<double>()).cast<float>();
    for (Vec3f& normal : mesh.normals)
        normal = (forNormals * normal).normalized();
    if (frameFromShape.linear().determinant() < 0)
        for (auto& corners : mesh.triangles)
            std::swap(corners[1], corners[2]);
    return mesh;
}

Bounds boundsInModel(const Scene& scene, const LabelledObject& object) {
    const Pose modelFromWorld = scene.placement().worldFromModel[object.model].inverse();
    Bounds bounds;
    for (const uint32_t index : object.instances)
        bounds.extend(tightBounds(scene.instances()[index], modelFromWorld));
    return bounds;
}

} // namespace rigsight
