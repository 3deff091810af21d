#include "core/edits/scene/landing.h"

#include "core/document/document.h"
#include "core/edits/scene/free_placement.h"
#include "core/io/devices/device_links.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/render/assets/assets.h"
#include "core/render/scene.h"
#include "core/sensors/presets/presets.h"
#include "core/sensors/sensor_kind.h"

#include <algorithm>

namespace rigsight {
namespace {

constexpr double gapBetweenDevices = 0.02; // metres

Vec3 toMillimetres(const Vec3& position) {
    return (position * 1000).array().round() / 1000 + 0.0;
}

/// Lets a link's collision shapes stand in for a visual whose mesh is missing.
void fillInMissingMeshes(World& world, const Assets& assets) {
    const auto isMissing = [&](const Visual& visual) {
        return std::holds_alternative<MeshShape>(visual.shape) && !assets.mesh(visual.shape);
    };
    for (Link& link : world.links)
        if (std::ranges::any_of(link.visuals, isMissing))
            std::ranges::move(world.collisionsAsVisuals(link), std::back_inserter(link.visuals));
}

/// Returns the scene of the link and whatever is fixed to it, at rest.
Scene sceneAround(const Document& document, int link) {
    const auto world = std::make_shared<World>(document.world());
    world->motion = {};
    Placement placement = place(*world);
    for (size_t other = 0; other < world->links.size(); ++other)
        if (placement.bodyOfLink[other] != placement.bodyOfLink[link]) {
            world->links[other].visuals.clear();
            world->links[other].collisions.clear();
        }
    Assets own;
    if (Diagnostics reportedByCheck; !document.assets())
        own.load(*world, reportedByCheck);
    const Assets& assets = document.assets() ? *document.assets() : own;
    fillInMissingMeshes(*world, assets);
    return {world, std::move(placement), assets};
}

/// Returns the bounds, in the link's frame, of each device that the link is not part of.
std::vector<Bounds> boundsOfDevices(const Scene& scene, int link) {
    std::vector<Bounds> found;
    for (const Device& device : scene.world().devices) {
        const auto isOwn = [&](const Instance& instance) {
            return std::ranges::count(device.links, instance.link) > 0;
        };
        if (std::ranges::count(device.links, link) == 0)
            found.push_back(boundsWhere(scene, isOwn, scene.placement().worldFromLink[link]));
    }
    return found;
}

/// Searches the top of a link for a place for a device. All positions are in the link's frame.
class LandingSearch {
public:
    LandingSearch(const Scene& scene, int link, const Bounds& area, MountFootprint footprint)
        : scene_(scene),
          worldFromLink_(scene.placement().worldFromLink[link]),
          area_(area),
          footprint_(std::move(footprint)),
          sky_(boundsWhere(
                   scene, [](const Instance&) { return true; }, worldFromLink_)
                   .max()
                   .z() +
               0.01),
          taken_(boundsOfDevices(scene, link)) {}

    Vec3 run() const {
        const Bounds& body = footprint_.body;
        const Vec3 size = body.sizes();
        const double first =
            footprint_.looksAllRound ? area_.center().x() : area_.max().x() - std::max(0.0, body.max().x());
        std::optional<Vec3> crowded;
        // Going back from the front in centimetres finds the edge of a rounded or tapered body.
        for (int row = 0; row < 200 && (row == 0 || first - 0.01 * row > area_.min().x()); ++row)
            for (const int column : {0, 1, -1, 2, -2}) {
                Vec3 spot(first - 0.01 * row,
                          area_.center().y() - body.center().y() + column * (size.y() + gapBetweenDevices),
                          0);
                const std::optional<double> height = heightUnder(spot);
                if (column == 0 && !height)
                    break;
                if (!height ||
                    (column != 0 && std::abs(column) * (size.y() + gapBetweenDevices) + size.y() / 2 >
                                        area_.sizes().y() / 2))
                    continue;
                spot.z() = standingOn(*height);
                if (isFree(spot) && hasClearView(spot))
                    return spot;
                // The first spot is the middle of the front edge.
                if (const auto below =
                        crowded || footprint_.looksAllRound ? std::nullopt : spotOnFrontFace(spot))
                    return *below;
                crowded = crowded.value_or(spot);
            }
        return aboveDevices(crowded.value_or(
            Vec3(first, area_.center().y() - body.center().y(), area_.max().z() - body.min().z())));
    }

private:
    /// Lifts the spot until the body is above every device under it. The rays of `heightUnder` can miss one.
    Vec3 aboveDevices(Vec3 spot) const {
        const Bounds own = footprint_.body.translated(spot);
        for (const Bounds& other : taken_)
            if (!other.isEmpty() && other.intersection(own).sizes().head<2>().minCoeff() > 0)
                spot.z() = std::max(spot.z(), standingOn(other.max().z()));
        return spot;
    }

    /// Returns the Z at which the body stands on a surface at that height, rounded up to a millimetre.
    double standingOn(double height) const {
        return std::ceil((height - footprint_.body.min().z()) * 1000 - 1e-3) / 1000;
    }

    /// Returns the highest surface under the device's body, or nullopt if nothing is under its middle.
    std::optional<double> heightUnder(const Vec3& spot) const {
        std::optional<double> highest;
        for (const double across : {0.5, 0.02, 0.26, 0.74, 0.98})
            for (const double along : {0.5, 0.02, 0.98}) {
                Vec3 from = spot + footprint_.body.min() +
                            footprint_.body.sizes().cwiseProduct(Vec3(along, across, 0));
                from.z() = sky_;
                const auto hit = pickAlong(scene_, worldFromLink_ * from, -worldFromLink_.linear().col(2));
                if (!hit && !highest)
                    return std::nullopt;
                if (const double height = hit ? (worldFromLink_.inverse() * hit->point).z() : 0;
                    hit && (!highest || height > *highest))
                    highest = height;
            }
        return highest;
    }

    /// Whether no device is at the spot, or above or below it.
    bool isFree(const Vec3& spot) const {
        const Bounds own = footprint_.body.translated(spot);
        return std::ranges::none_of(taken_, [&](const Bounds& other) {
            return !other.isEmpty() &&
                   (own.min().array() < other.max().array() + gapBetweenDevices / 2).head<2>().all() &&
                   (own.max().array() > other.min().array() - gapBetweenDevices / 2).head<2>().all();
        });
    }

    /// Whether nothing on the robot is ahead of a camera at the spot, within 30° to either side.
    bool hasClearView(const Vec3& spot) const {
        return footprint_.looksAllRound ||
               std::ranges::none_of(std::array{0.0, -0.29, 0.29, -0.58, 0.58}, [&](double slope) {
                   return pickAlong(scene_, worldFromLink_ * spot,
                                    worldFromLink_.linear() * Vec3(1, slope, 0).normalized())
                       .has_value();
               });
    }

    /// Returns the spot against the link's front face, level with its top, unless another device is there or
    /// on the way. `above` is a spot on the middle of the front edge.
    std::optional<Vec3> spotOnFrontFace(const Vec3& above) const {
        const Bounds& body = footprint_.body;
        const Vec3 spot(area_.max().x() - body.min().x(), above.y(),
                        std::min(above.z() + body.min().z(), area_.max().z()) - body.max().z());
        const Bounds own = body.translated(spot);
        const bool isTaken = std::ranges::any_of(
            taken_, [&](const Bounds& other) { return other.intersection(own).sizes().minCoeff() > 1e-3; });
        return !isTaken && hasClearView(spot) ? std::optional(spot) : std::nullopt;
    }

    const Scene& scene_;
    Pose worldFromLink_;
    Bounds area_;
    MountFootprint footprint_;
    double sky_; ///< A height above everything, from which rays start.
    std::vector<Bounds> taken_;
};

/// Returns the pose of a device on an arm's tool frame, whose Z axis points out of the flange. Returns
/// nullopt for any other link.
std::optional<Pose> poseOnTool(const Document& document, int link, const MountFootprint& footprint) {
    constexpr int fewestJoints = 4; // a pan-tilt head also has its body below Z, which points up
    const World& world = document.world();
    const std::vector<int> parents = parentJointsOf(world);
    int joints = 0;
    for (int at = link, steps = 0; at != none && parents[at] != none && std::cmp_less(steps, parents.size());
         ++steps) {
        joints += world.joints[parents[at]].moves() ? 1 : 0;
        at = world.joints[parents[at]].parent;
    }
    if (joints < fewestJoints)
        return std::nullopt;
    const Scene scene = sceneAround(document, link);
    const Pose& worldFromLink = scene.placement().worldFromLink[link];
    const auto isOfArm = [&](const Instance& instance) {
        return std::ranges::none_of(world.devices, [&](const Device& device) {
            return std::ranges::count(device.links, instance.link) > 0;
        });
    };
    const Bounds wrist = boundsWhere(scene, isOfArm, worldFromLink);
    if (wrist.isEmpty() || wrist.max().z() > 0.005 || !wrist.contains(Vec3(0, 0, wrist.center().z())))
        return std::nullopt;
    // Of the four ways round, the one whose image is most nearly upright at rest.
    const Vec3 up = std::ranges::max(
        {Vec3(0, -1, 0), Vec3(0, 1, 0), Vec3(1, 0, 0), Vec3(-1, 0, 0)}, {},
        [&](const Vec3& axis) { return std::round((worldFromLink.linear() * axis).z() * 100); });
    Pose pose = poseAt(toMillimetres(Vec3::UnitZ() * -footprint.body.min().x()));
    pose.linear() << Vec3::UnitZ(), up.cross(Vec3::UnitZ()), up;
    // A further device is stacked above the others, as its image is seen.
    const Bounds own = transformed(pose, footprint.body);
    double lift = 0;
    for (const Bounds& other : boundsOfDevices(scene, link))
        if (!other.isEmpty() && other.max().z() > 0.005)
            lift = std::max(lift, std::max(up.dot(other.min()), up.dot(other.max())) -
                                      std::min(up.dot(own.min()), up.dot(own.max())));
    pose.translation() = toMillimetres(pose.translation() + up * (lift > 0 ? lift + 0.001 : 0));
    return pose;
}

} // namespace

MountFootprint footprintOf(const SensorKind& kind) {
    constexpr double half = 0.01; // metres; a sensor with no body stands this far above the surface
    return {{Vec3(-2 * half, -half, -half), Vec3(0, half, half)}, static_cast<bool>(kind.fan), false};
}

MountFootprint footprintOf(const Preset& preset) {
    const SensorKind& kind = *preset.imagers.front().kind;
    MountFootprint footprint = footprintOf(kind);
    footprint.looksAllRound = !kind.findParam("camera/image/width");
    footprint.hasBody = true;
    Vec3 half = Vec3::Zero();
    if (const auto* box = std::get_if<BoxShape>(&preset.body.shape))
        half = box->size / 2;
    if (const auto* cylinder = std::get_if<CylinderShape>(&preset.body.shape))
        half = {cylinder->radius, cylinder->radius, cylinder->length / 2};
    if (!half.isZero())
        footprint.body = transformed(preset.body.deviceFromShape, {-half, half});
    return footprint;
}

Pose landingPoseOn(const Document& document, const Entity& link, const MountFootprint& footprint) {
    constexpr double largestHousing = 0.15; // metres
    const World& world = document.world();
    const int index = indexOf(world, link);
    if (index == none)
        return Pose::Identity();
    if (const std::optional<Pose> onTool = poseOnTool(document, index, footprint))
        return *onTool;
    // A root link is often an empty frame inside the chassis, and then stands for the whole of it.
    const bool isWholeBody =
        world.links[index].visuals.empty() &&
        (parentJointsOf(world)[index] == none || world.links[index].name.ends_with("base_link"));
    if (world.links[index].visuals.empty() && !isWholeBody)
        return Pose::Identity();
    const Scene scene = sceneAround(document, index);
    const Bounds area = boundsWhere(
        scene, [&](const Instance& instance) { return isWholeBody || instance.link == index; },
        scene.placement().worldFromLink[index]);
    if (area.isEmpty() || (!footprint.hasBody && area.sizes().maxCoeff() < largestHousing &&
                           isNamedLikeSensor(world.links[index].name)))
        return Pose::Identity();
    return poseAt(toMillimetres(LandingSearch(scene, index, area, footprint).run()));
}

Pose landingPoseAt(const Scene& scene, const Pick& surface, const MountFootprint& footprint) {
    const Pose& worldFromModel = scene.placement().worldFromModel[scene.world().links[surface.link].model];
    Pose pose = poseAt(surface.point, {0, 0, xyzRpyOf(worldFromModel)[5]});
    if (std::abs(surface.normal.z()) < 0.85)
        pose.linear() = facing(surface.normal);
    const double sunk =
        -transformed(Pose(facing(surface.normal).transpose() * pose.linear()), footprint.body).min().x();
    pose.translation() += surface.normal * (sunk + 0.001);
    const auto numbers = xyzRpyOf(scene.placement().worldFromLink[surface.link].inverse() * pose);
    const Vec3 angles = (Eigen::Map<const Vec3>(numbers.data() + 3) * 1e4).array().round() / 1e4 + 0.0;
    return poseAt(toMillimetres(Eigen::Map<const Vec3>(numbers.data())), angles);
}

} // namespace rigsight
