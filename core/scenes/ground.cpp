#include "core/scenes/ground.h"

#include "core/render/object_extents.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/shading/surface.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

constexpr int placesTried = 40;
constexpr int probesEachWay = 5;
constexpr double steepestSlope = 0.6; ///< Rise over run.

/// Returns the side of a square of which the largest number of objects and distractors covers about a third.
double sideFor(const SceneRoles& roles) {
    const DatasetConfig& datasetConfig = roles.datasetConfig;
    double count =
        datasetConfig.has("randomise/scatter") ? datasetConfig.range("randomise/scatter/count").second : 0;
    count += datasetConfig.has("randomise/distractors")
                 ? datasetConfig.range("randomise/distractors/count").second
                 : 0;
    std::vector<double> sizes;
    sizes.reserve(roles.scattered.size());
    double largest = 0;
    for (const int model : roles.scattered) {
        sizes.push_back(roles.boundsOf(model).sizes().maxCoeff());
        largest = std::max(largest, roles.boundsOf(model).diagonal().norm());
    }
    std::ranges::sort(sizes);
    // A frame may draw mostly the larger ones.
    const double size =
        sizes.empty() ? roles.objectSize : (roles.objectSize + sizes[sizes.size() * 3 / 4]) / 2;
    return std::max(size * (std::sqrt(count) * 1.25 + 0.5) * datasetConfig.number("randomise/scatter/spread"),
                    largest * 1.3);
}

/// Returns the default centre of the area. For a fixed camera it is where the optical axis meets the ground
/// or, if that is too far, the nearest point at which the whole area is in view.
Vec3 usualMiddleOf(const SceneRoles& roles) {
    const World& world = *roles.world;
    const auto stage = std::ranges::find_if(world.models, &Model::onStage);
    const double floor = stage == world.models.end() ? 0 : stage->worldFromModel.translation().z();
    const auto camera =
        std::ranges::find_if(roles.sensors, [](const Sensor* sensor) { return hasLens(kindOf(*sensor)); });
    if (roles.datasetConfig.has("randomise/viewpoint") || camera == roles.sensors.end())
        return {0, 0, floor};
    const View view = viewOf(**camera, {kindOf(**camera), (*camera)->settings}, roles.scene->placement());
    const Vec3 eye = view.worldFromOptical.translation();
    const Vec3 axis = view.worldFromOptical.linear().col(2);
    const double fitting = sideFor(roles) * (0.3 + view.lens->calibration().fx / view.lens->width());
    const Vec3 point =
        eye + axis * (axis.z() < 0 && eye.z() > floor
                          ? std::min((floor - eye.z()) / axis.z(), std::max(fitting, 3 * (eye.z() - floor)))
                          : fitting);
    return {point.x(), point.y(), floor};
}

Footprint footprintOf(const std::vector<Vec3>& corners, const Pose& worldFromSolid, Bounds& bounds) {
    Footprint footprint;
    bounds.setEmpty();
    for (const Vec3& corner : corners) {
        const Vec3 point = worldFromSolid.linear() * corner +
                           worldFromSolid.translation(); // Eigen's 4×4 product is not inlined
        footprint.extend(point);
        bounds.extend(point);
    }
    return footprint;
}

} // namespace

Ground::Ground(const SceneRoles& roles) : scene_(roles.scene) {
    const DatasetConfig& datasetConfig = roles.datasetConfig;
    const Bounds surface = roles.surface == none ? Bounds() : roles.boundsOf(roles.surface);
    if (roles.surface != none && surface.isEmpty())
        datasetConfig.refuse("randomise/scatter/surface", "has nothing to see, so nothing can lie on it");
    Vec3 middle = surface.isEmpty() ? usualMiddleOf(roles) : Vec3(surface.center());
    if (datasetConfig.has("randomise/scatter/centre"))
        middle = Vec3(datasetConfig.value("randomise/scatter/centre").numbers.data());
    const Vec2 size = datasetConfig.has("randomise/scatter/area")
                          ? Vec2(datasetConfig.value("randomise/scatter/area").numbers.data())
                          : Vec2::Constant(sideFor(roles));
    area_ = {middle.head<2>() - size / 2, middle.head<2>() + size / 2};
    top_ = middle.z();
    if (!surface.isEmpty()) {
        area_.clamp({surface.min().head<2>(), surface.max().head<2>()});
        if (area_.isEmpty())
            datasetConfig.refuse("randomise/scatter/centre", "puts the area off the surface");
        LabelledObject whole;
        for (uint32_t i = 0; i < scene_->instances().size(); ++i)
            if (roles.modelOf(scene_->instances()[i]) == roles.surface)
                whole.instances.push_back(i);
        surface_ = scene_->casterFor(whole, UINT32_MAX);
        // A stated centre selects one storey of a building, or one board of a shelf.
        raysFrom_ = (datasetConfig.has("randomise/scatter/centre") ? middle.z() : surface.max().z()) +
                    roles.objectSize / 2;
        RayBatch down{.count = 1};
        down.set(0, scene_->inScene({area_.center().x(), area_.center().y(), raysFrom_}), -Vec3f::UnitZ(), 0,
                 infinity);
        HitBatch hit;
        surface_->intersect(down, hit);
        top_ = hit.instance[0] == noInstance ? surface.max().z() : raysFrom_ - hit.distance[0];
    }
    findObstacles(roles);
}

void Ground::findObstacles(const SceneRoles& roles) {
    const bool carriersMove = roles.datasetConfig.has("randomise/viewpoint");
    const auto matters = [&](const Bounds& bounds) {
        return bounds.max().z() > top_ + 0.02 * roles.objectSize &&
               area_.intersects({bounds.min().head<2>(), bounds.max().head<2>()});
    };
    const Vec3 origin = localOriginNear(centre());
    const auto add = [&](const auto& points) {
        Bounds bounds;
        Footprint footprint;
        for (const Vec3f& point : points) {
            bounds.extend(origin + point.cast<double>());
            footprint.extend(origin + point.cast<double>());
        }
        if (matters(bounds))
            obstacles_.push_back({footprint, bounds.min().z(), bounds.max().z()});
    };
    for (const Instance& instance : scene_->instances()) {
        const int model = roles.modelOf(instance);
        const Bounds bounds = transformed(instance.worldFromShape, instance.bounds());
        if (model == roles.surface || roles.scattered.contains(model) || roles.distracting.contains(model) ||
            (carriersMove && roles.carriers.contains(model)) || !matters(bounds))
            continue;
        const TriangleMesh mesh = trianglesOf(instance, poseAt(-origin));
        // One mesh may be a whole room, so each triangle of a large mesh is an obstacle of its own.
        if (!instance.part || bounds.sizes().head<2>().prod() < area_.volume() / 4)
            add(mesh.positions);
        else
            for (const auto& [i, j, k] : mesh.triangles)
                add(std::array{mesh.positions[i], mesh.positions[j], mesh.positions[k]});
    }
}

bool Ground::settle(const std::vector<Vec3>& corners, const Footprint& footprint,
                    Pose& worldFromSolid) const {
    const Eigen::AlignedBox2d box = footprint.bounds();
    // The height is `plane.dot({x, y, 1})`, with x and y measured from the box's centre.
    Vec3 plane(0, 0, top_);
    if (surface_) {
        constexpr int probes = probesEachWay * probesEachWay;
        using Values = Eigen::Array<double, probes, 1>;
        RayBatch rays{.count = probes};
        Values x;
        Values y;
        for (int i = 0; i < probes; ++i) {
            const Vec2 step =
                Eigen::Vector2i(i % probesEachWay, i / probesEachWay).cast<double>() / (probesEachWay - 1);
            const Vec2 offset = (step - Vec2::Constant(0.5)).cwiseProduct(box.sizes());
            x[i] = offset.x();
            y[i] = offset.y();
            rays.set(
                i, scene_->inScene({box.center().x() + offset.x(), box.center().y() + offset.y(), raysFrom_}),
                -Vec3f::UnitZ(), 0, infinity);
        }
        HitBatch hits;
        surface_->intersect(rays, hits);
        const Values heights =
            raysFrom_ - Eigen::Array<float, probes, 1>(hits.distance.data()).cast<double>();
        if (!heights.allFinite())
            return false;
        SurfaceBatch surfaces;
        findSurfaces(*scene_, rays, hits, surfaces);
        if (std::ranges::min(std::span(surfaces.normal[2]).first(rays.count)) < 0.5F)
            return false; // over an edge
        // The probes are symmetric about the centre, so each term of the least-squares plane is independent.
        const auto slopeAlong = [&](const Values& offsets) {
            const double spread = offsets.square().sum();
            return spread > 0 ? (offsets * (heights - heights.mean())).sum() / spread : 0;
        };
        plane = {slopeAlong(x), slopeAlong(y), heights.mean()};
        const Values bumps = heights - x * plane.x() - y * plane.y() - plane.z();
        if (plane.head<2>().norm() > steepestSlope || bumps.abs().maxCoeff() > 0.1 * box.sizes().maxCoeff())
            return false;
        plane.z() += bumps.maxCoeff();
    }
    const Vec3 up = Vec3(-plane.x(), -plane.y(), 1).normalized();
    const Vec3 onPlane(box.center().x(), box.center().y(), plane.z());
    // Tilt the solid about its base, so that it stays on the ground that was probed.
    double lowest = INFINITY;
    for (const Vec3& corner : corners)
        lowest =
            std::min(lowest, worldFromSolid.linear().row(2).dot(corner) + worldFromSolid.translation().z());
    // Lift it slightly, or a flat sheet would be hidden in the surface.
    const Vec3 lift = up * 2e-4 * box.sizes().maxCoeff();
    const Quaternion tilt = Quaternion(1 + up.z(), -up.y(), up.x(), 0).normalized(); // turns Z to `up`
    worldFromSolid = Eigen::Translation3d(onPlane + lift) * tilt *
                     Eigen::Translation3d(-onPlane.x(), -onPlane.y(), -lowest) * worldFromSolid;
    return true;
}

std::optional<Pose> Ground::findRoom(const std::vector<Vec3>& corners, const Eigen::Matrix3d& turn,
                                     double gap, std::vector<Footprint>& taken, Rng& rng) const {
    Pose turned = Pose::Identity();
    turned.linear() = turn;
    Bounds bounds;
    const Footprint atOrigin = footprintOf(corners, turned, bounds);
    const Vec2 slack = area_.sizes() - atOrigin.bounds().sizes();
    const auto isCrowded = [&](const Footprint& footprint) {
        return std::ranges::any_of(taken,
                                   [&](const Footprint& other) { return other.isWithin(gap, footprint); });
    };
    for (int attempt = 0; attempt < placesTried && slack.minCoeff() >= 0; ++attempt) {
        const Vec2 offset =
            area_.center() - atOrigin.bounds().center() + rng.inCube().head<2>().cwiseProduct(slack) / 2;
        Pose worldFromSolid = Eigen::Translation3d(offset.x(), offset.y(), 0) * turned;
        if (const Footprint level = atOrigin.movedBy(offset);
            isCrowded(level) || !settle(corners, level, worldFromSolid))
            continue;
        const Footprint footprint = footprintOf(corners, worldFromSolid, bounds);
        if (isCrowded(footprint) || std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
                return obstacle.bottom < bounds.max().z() && obstacle.top > bounds.min().z() &&
                       obstacle.footprint.isWithin(gap, footprint);
            }))
            continue;
        taken.push_back(footprint);
        return worldFromSolid;
    }
    return std::nullopt;
}

} // namespace rigsight
