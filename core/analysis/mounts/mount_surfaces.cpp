#include "core/analysis/mounts/mount_surfaces.h"

#include "core/base/units.h"
#include "core/model/entity.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/world.h"
#include "core/perception/visibility/self_occlusion.h"
#include "core/render/object_extents.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include <ranges>

namespace rigsight {
namespace {

/// Returns for each link whether it is a wheel, a caster or a rotor.
std::vector<bool> runningGearOf(const Survey& survey) {
    constexpr double touching = 0.01; // metres
    const World& world = *survey.world();
    if (survey.robot() == none)
        return std::vector<bool>(world.links.size());
    std::vector<bool> isGear = rollingLinksOf(survey.scene(), survey.robot());
    const std::vector<int>& bodies = survey.scene().placement().bodyOfLink;
    const double floor = survey.shape()->worldFromRegion.translation().z();
    const bool hasWheels = std::ranges::count(isGear, true) > 0;
    const Bounds whole = boundsWhere(survey.scene(), [&](const Instance& each) {
        return world.outermost(world.links[each.link].model) == survey.robot();
    });
    // A caster that is modelled as a fixed link is small, and touches the floor.
    for (int link = 0; hasWheels && std::cmp_less(link, isGear.size()); ++link)
        if (const Bounds own =
                boundsWhere(survey.scene(), [&](const Instance& each) { return each.link == link; });
            !own.isEmpty() && own.min().z() < floor + touching &&
            own.sizes().maxCoeff() < whole.sizes().maxCoeff() / 2)
            isGear[link] = true;
    for (const Joint& joint : world.joints) {
        if (!joint.moves() || joint.child == none || joint.type == Joint::Type::Prismatic ||
            joint.upper - joint.lower <= 4.1 * pi)
            continue;
        const std::vector<int> links = linksBelow(world, joint.child);
        if (std::ranges::all_of(links, [&](int link) { return bodies[link] == bodies[joint.child]; }))
            for (const int link : links)
                isGear[link] = true;
    }
    return isGear;
}

std::vector<bool> usualMountLinksOf(const Survey& survey) {
    const World& world = *survey.world();
    std::vector<bool> isAllowed = runningGearOf(survey);
    for (size_t link = 0; link < isAllowed.size(); ++link)
        isAllowed[link] =
            !isAllowed[link] && world.links[link].element &&
            (survey.robot() == none || world.outermost(world.links[link].model) == survey.robot());
    for (const Device& device : world.devices)
        for (const int link : device.links)
            isAllowed[link] = false;
    return isAllowed;
}

/// A device stays clear of the floor, and takes nothing from a wheeled robot's ground clearance.
double lowestAllowedFor(const Survey& survey) {
    constexpr double leastClearance = 0.025; // metres
    const double lowest = survey.shape()->worldFromRegion.translation().z() + leastClearance;
    const std::vector<bool> rolls =
        survey.robot() == none ? std::vector<bool>() : rollingLinksOf(survey.scene(), survey.robot());
    if (std::ranges::count(rolls, true) == 0)
        return lowest;
    const std::vector<bool> isBody = usualMountLinksOf(survey);
    const Bounds body =
        boundsWhere(survey.scene(), [&](const Instance& instance) { return isBody[instance.link]; });
    return body.isEmpty() ? lowest : std::max(lowest, body.min().z());
}

size_t drawFrom(const std::vector<double>& sums, Rng& rng) {
    return std::min<size_t>(std::ranges::upper_bound(sums, rng.unit() * sums.back()) - sums.begin(),
                            sums.size() - 1);
}

} // namespace

MountSurfaces::MountSurfaces(const Survey& survey, const std::vector<std::string>& links,
                             std::span<const MountPatch> patches)
    : survey_(survey), lowestAllowed_(lowestAllowedFor(survey)), isAllowed_(usualMountLinksOf(survey)) {
    const World& world = *survey.world();
    const Placement& placement = survey.scene().placement();
    std::vector<bool> isNamed(world.links.size());
    for (const std::string& id : links) {
        const int named = indexOf(world, {Entity::Kind::Link, id});
        for (size_t link = 0; link < isNamed.size() && named != none; ++link)
            isNamed[link] = isNamed[link] || std::cmp_equal(link, named) ||
                            (world.links[named].visuals.empty() && isAllowed_[link] &&
                             placement.bodyOfLink[link] == placement.bodyOfLink[named]);
    }
    if (!links.empty())
        isAllowed_ = isNamed;
    for (const MountPatch& patch : patches)
        if (const int link = indexOf(world, {Entity::Kind::Link, patch.link}); link != none)
            spheres_.emplace_back(placement.worldFromLink[link] * patch.centre, patch.radius);
    for (const Instance& instance : survey.scene().instances())
        if (isAllowed_[instance.link] && !instance.isPaint)
            addPart(instance);
    if (parts_.empty())
        throw Failure(
            survey.requirement().where, "nothing-to-show",
            "there is no surface to mount on; the allowed links have no visuals, or none where you painted");

    constexpr size_t posturesToClear = 60;
    const auto robot = survey.robot() == none ? nullptr : robotAlone(world, survey.robot());
    for (const Overrides& posture :
         posturesOf(survey.scene(), survey.robot(), survey.overrides(), posturesToClear) |
             std::views::drop(1))
        postures_.push_back(std::make_shared<const Scene>(robot, place(*robot, posture), survey.assets()));
}

void MountSurfaces::addPart(const Instance& instance) {
    Part part{instance.link,
              trianglesOf(instance, Eigen::Translation3d(-survey_.scene().origin()) * Pose::Identity())};
    double total = 0;
    for (const auto& [a, b, c] : part.mesh.triangles) {
        const std::vector<Vec3f>& corners = part.mesh.positions;
        const double reach = std::max((corners[b] - corners[a]).norm(), (corners[c] - corners[a]).norm());
        if (isPainted(survey_.scene().origin() + corners[a].cast<double>(), reach))
            total += (corners[b] - corners[a]).cross(corners[c] - corners[a]).norm() / 2;
        part.areas.push_back(total);
    }
    if (total <= 0)
        return;
    // The root of the area gives small parts, such as masts, more than their share.
    partWeights_.push_back((partWeights_.empty() ? 0 : partWeights_.back()) + std::sqrt(total));
    parts_.push_back(std::move(part));
}

bool MountSurfaces::isPainted(const Vec3& point, double margin) const {
    return spheres_.empty() || std::ranges::any_of(spheres_, [&](const auto& sphere) {
               return (point - sphere.first).norm() <= sphere.second + margin;
           });
}

Pick MountSurfaces::pointOn(const Part& part, Rng& rng) const {
    const auto& [a, b, c] = part.mesh.triangles[drawFrom(part.areas, rng)];
    const Vec3 corner = part.mesh.positions[a].cast<double>();
    const Vec3 first = part.mesh.positions[b].cast<double>() - corner;
    const Vec3 second = part.mesh.positions[c].cast<double>() - corner;
    Vec2 shares{rng.unit(), rng.unit()};
    shares = shares.sum() > 1 ? Vec2(Vec2::Ones() - shares) : shares;
    return {part.link, survey_.scene().origin() + corner + first * shares.x() + second * shares.y(),
            first.cross(second).normalized()};
}

std::optional<Pick> MountSurfaces::sample(Rng& rng) const {
    // The best of several points along a direction lies near the outline, where a sensor sees past the robot.
    Vec3 outwards = rng.inCube();
    outwards.z() = outwards.z() + 0.6;
    const size_t draws = size_t{1} << rng.below(7);
    std::optional<Pick> best;
    for (size_t draw = 0, kept = 0; draw < 3000 && kept < draws; ++draw) {
        const Pick point = pointOn(parts_[drawFrom(partWeights_, rng)], rng);
        if (!isPainted(point.point))
            continue;
        ++kept;
        if (!best || outwards.dot(point.point - best->point) > 0)
            best = point;
    }
    return best ? surfaceNear(best->point, best->normal) : std::nullopt;
}

std::optional<Pick> MountSurfaces::surfaceNear(const Vec3& point, const Vec3& normal) const {
    constexpr double reach = 0.03; // metres
    const auto found = pickAlong(survey_.scene(), point + normal * reach, -normal);
    return found && (found->point - point).norm() <= reach && isAllowed_[found->link] &&
                   isPainted(found->point)
               ? found
               : std::nullopt;
}

/// Rays pass out of a solid but not into it. So a point is inside the robot, or in its cabin, if it sees much
/// more of the region than sees it.
bool MountSurfaces::isSeenFromRegion(const Vec3& point) const {
    const std::vector<Pose>& places = survey_.grid()->places;
    RayBatch rays;
    for (size_t i = 0; i < 48; ++i)
        if (const size_t place = mixKey(0, i) % places.size();
            survey_.isSet(survey_.freePlaces(), 0, place)) {
            const Vec3 from = survey_.shape()->worldFromRegion * places[place].translation();
            rays.set(rays.count++, survey_.scene().inScene(from), (point - from).cast<float>(), 0, 1);
        }
    const auto countClear = [&] {
        HitBatch hits;
        survey_.scene().caster(UINT32_MAX).embree().intersect(rays, hits);
        return std::ranges::count(std::span(hits.instance).first(rays.count), noInstance);
    };
    const auto inwards = countClear();
    for (size_t i = 0; i < rays.count; ++i)
        rays.set(i, survey_.scene().inScene(point), -rays.directionOf(i), 0, 1);
    return inwards > 0 && 4 * inwards >= 3 * countClear();
}

bool MountSurfaces::hasRoomFor(const Pick& site, const PlacedBox& body) const {

    const double lowest = body.pose.translation().z() - body.pose.linear().row(2).cwiseAbs().dot(body.half);
    if (lowest < lowestAllowed_ || boxesCrossed(survey_.scene(), {&body, 1}, true)[0] ||
        !isSeenFromRegion(body.pose.translation()))
        return false;
    // A posture in which another link reaches the site itself is a self-collision, which the robot never
    // makes.
    constexpr double probe = 0.002;
    const Pose linkFromWorld = survey_.scene().placement().worldFromLink[site.link].inverse();
    return std::ranges::none_of(postures_, [&](const std::shared_ptr<const Scene>& posture) {
        const Pose moved = posture->placement().worldFromLink[site.link] * linkFromWorld;
        const PlacedBox box{moved * body.pose, body.half};
        if (!boxesCrossed(*posture, {&box, 1}, true)[0])
            return false;
        const Vec3 surface = moved * (site.point + site.normal * probe);
        return !pointsInSolids(*posture, {&surface, 1})[0];
    });
}

bool boxesMeet(const PlacedBox& one, const PlacedBox& other, double gap) {
    const Vec3 between = other.pose.translation() - one.pose.translation();
    const auto separates = [&](const Vec3& axis) {
        const auto reachOf = [&](const PlacedBox& box) {
            return (box.pose.linear().transpose() * axis).cwiseAbs().dot(box.half);
        };
        return std::abs(axis.dot(between)) > reachOf(one) + reachOf(other) + gap * axis.norm() + 1e-12;
    };
    for (int i = 0; i < 9; ++i)
        if (separates(one.pose.linear().col(i % 3)) || separates(other.pose.linear().col(i / 3)) ||
            separates(one.pose.linear().col(i % 3).cross(other.pose.linear().col(i / 3))))
            return false;
    return true;
}

} // namespace rigsight
