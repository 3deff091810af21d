#include "core/edits/scene/marker_placement.h"

#include "core/perception/markers/ground_truth_markers.h"
#include "core/perception/visibility/sensor_frustum.h"
#include "core/render/picking.h"
#include "core/render/scene.h"

namespace rigsight {
namespace {

/// A 2D bounding box in normalised image coordinates, that is, on the plane 1 m in front of the camera.
using Shadow = Eigen::AlignedBox2d;

/// Returns the bounds of a box whose base is centred on the origin, with its face towards +Z.
Bounds boxOnOrigin(const Vec2& size, double height) {
    return {Vec3(-size.x() / 2, -size.y() / 2, 0), Vec3(size.x() / 2, size.y() / 2, height)};
}

Bounds boxOfPattern(const PatternSpec& spec) {
    const Vec2 size = patternOf(spec).size();
    return spec.kind == "cube" ? boxOnOrigin(Vec2::Constant(size.y() / 2), size.y() / 2)
                               : boxOnOrigin(size, 0);
}

/// Returns the bounds of a marker, including its white margin.
Bounds boxOfMarker(const GroundTruthMarker& marker) {
    const Dictionary& set = marker.dictionary;
    const Vec2 sides = set.isChessboard() ? Vec2(set.squares.cast<double>() + Vec2(2, 2))
                                          : Vec2::Constant(1 + 2.0 / set.cells);
    return boxOnOrigin(sides * marker.size, 0);
}

class MarkerPlacer {
public:
    MarkerPlacer(const Scene& scene, const SensorFrustum& frustum, const Bounds& box)
        : scene_(scene),
          worldFromOptical_(frustum.worldFromOptical(scene.placement())),
          near_(frustum.near()),
          box_(box) {
        const Calibration& lens = frustum.lens()->calibration();
        image_ = {Vec2(-lens.cx / lens.fx, -lens.cy / lens.fy),
                  Vec2((lens.width - lens.cx) / lens.fx, (lens.height - lens.cy) / lens.fy)};
        for (const GroundTruthMarker& other : groundTruthMarkersIn(scene))
            taken_.push_back(shadowOf(other.worldFromMarker, boxOfMarker(other)));
    }

    /// Returns a grid of points in normalised image coordinates, ordered from the centre outwards.
    std::vector<Vec2> aims() const {
        constexpr int steps = 24; // on each side of the centre
        std::vector<Vec2> aims;
        for (int down = -steps; down <= steps; ++down)
            for (int across = -steps; across <= steps; ++across)
                aims.emplace_back(Vec2(across, down).cwiseProduct(image_.sizes()) / (2 * steps));
        std::ranges::stable_sort(aims, {}, [](const Vec2& aim) { return aim.squaredNorm(); });
        return aims;
    }

    Pose poseAlong(const Vec2& aim, double depth) const {
        const Vec3 middle = Vec3(aim.homogeneous()) * depth;
        Pose afloat = worldFromOptical_ * poseAt(middle, {pi, 0, 0});
        const auto surface = surfaceBefore(afloat.translation(), -box_.sizes().y());
        if (!surface)
            return afloat;
        return Pose(Eigen::Translation3d(surface->point) *
                    Quaternion::FromTwoVectors(afloat.linear().col(2), surface->normal) *
                    Quaternion(afloat.linear()));
    }

    bool isClear(const Pose& worldFromMarker) const {
        const Shadow shadow = shadowOf(worldFromMarker, box_);
        if (shadow.isEmpty() || !image_.contains(shadow) ||
            std::ranges::any_of(taken_, [&](const Shadow& other) { return other.intersects(shadow); }))
            return false;
        // Test points just above the marker's face, so that the surface under it does not occlude them.
        const double height = box_.max().z() + box_.sizes().y() / 100;
        for (const double x : {-1.0, -0.5, 0.0, 0.5, 1.0})
            for (const double y : {-1.0, -0.5, 0.0, 0.5, 1.0})
                if (surfaceBefore(worldFromMarker * Vec3(x * box_.max().x(), y * box_.max().y(), height), 0))
                    return false;
        return true;
    }

private:
    /// Projects a box into the image. The result is empty unless the box is entirely in front of the camera.
    Shadow shadowOf(const Pose& worldFromBox, const Bounds& box) const {
        Shadow shadow;
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 point = worldFromOptical_.inverse() *
                               (worldFromBox * box.corner(static_cast<Bounds::CornerType>(corner)));
            if (point.z() <= 0)
                return {};
            shadow.extend(point.hnormalized());
        }
        return shadow;
    }

    /// Returns the first surface on the ray from the camera to `point`, if it is at least `lead` metres
    /// nearer.
    std::optional<Pick> surfaceBefore(const Vec3& point, double lead) const {
        const Vec3 eye = worldFromOptical_.translation();
        const Vec3 towards = (point - eye).normalized();
        const auto surface = pickAlong(scene_, eye + towards * near_, towards);
        return surface && (point - surface->point).dot(towards) >= lead ? surface : std::nullopt;
    }

    const Scene& scene_;
    Pose worldFromOptical_;
    double near_;
    Bounds box_;
    Shadow image_;
    std::vector<Shadow> taken_;
};

} // namespace

MarkerPlacement markerPlacementFor(const Scene& scene, const Sensor& camera, const PatternSpec& spec) {
    const SensorFrustum frustum(camera);
    const Calibration& lens = frustum.lens()->calibration();
    const double side = patternOf(spec).size().y();
    // The depth at which the marker fills a third of the image's height.
    const double nearest = std::max(side * lens.fy / lens.height * 3, frustum.near() * 1.2 + side);
    const MarkerPlacer finder(scene, frustum, boxOfPattern(spec));
    const std::vector<Vec2> aims = finder.aims();
    for (const double depth : {nearest, nearest * 1.5, nearest * 2})
        for (const Vec2& aim : aims)
            if (const Pose pose = finder.poseAlong(aim, depth); depth < frustum.far() && finder.isClear(pose))
                return {pose};
    return {finder.poseAlong(Vec2::Zero(), nearest), false};
}

} // namespace rigsight
