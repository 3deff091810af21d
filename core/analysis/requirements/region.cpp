#include "core/analysis/requirements/region.h"

#include "core/base/random/rng.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/base/units.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/world.h"
#include "core/perception/visibility/self_occlusion.h"
#include "core/perception/visibility/test_object.h"
#include "core/render/object_extents.h"
#include "core/render/picking.h"
#include "core/render/scene.h"
#include <opencv2/imgproc.hpp>
#include <set>

namespace rigsight {
namespace {

using Region = Requirement::Region;

/// Returns the rigid body of the link with the most links below it, which is the robot's base.
int baseBodyOf(const Scene& scene, int robot) {
    const World& world = scene.world();
    const std::vector<int> parents = parentJointsOf(world);
    std::pair<size_t, int> best{0, none};
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link)
        if (world.outermost(world.links[link].model) == robot &&
            (parents[link] == none || world.joints[parents[link]].parent == none))
            if (const size_t count = linksBelow(world, link).size(); count > best.first)
                best = {count, scene.placement().bodyOfLink[link]};
    return best.second;
}

Outline footprintOfRobot(const Scene& scene, int robot, const Pose& regionFromWorld) {
    const World& world = scene.world();
    const int base = baseBodyOf(scene, robot);
    std::vector<bool> counts = rollingLinksOf(scene, robot);
    for (size_t link = 0; link < counts.size(); ++link)
        counts[link] = counts[link] || (scene.placement().bodyOfLink[link] == base &&
                                        world.outermost(world.links[link].model) == robot);
    for (const Device& device : world.devices)
        for (const int link : device.links)
            counts[link] = false;
    std::vector<cv::Point2f> points;
    for (const Instance& instance : scene.instances())
        for (const Vec3f& point :
             counts[instance.link] ? trianglesOf(instance, regionFromWorld).positions : std::vector<Vec3f>())
            points.emplace_back(point.x(), point.y());
    if (points.empty())
        return {Vec2::Zero()};
    std::vector<cv::Point2f> hull;
    cv::convexHull(points, hull);
    cv::approxPolyDP(std::vector(hull), hull, 1e-3, true);
    Outline outline(hull.size());
    std::ranges::transform(hull, outline.begin(),
                           [](const cv::Point2f& point) { return Vec2(point.x, point.y); });
    if (areaOf(outline) < 0)
        std::ranges::reverse(outline);
    return outline;
}

std::vector<JointTravel> travelsWithoutWheels(const Scene& scene, int robot) {
    std::vector<JointTravel> travels = jointTravelsOf(scene.world(), robot);
    const std::vector<bool> rolls = rollingLinksOf(scene, robot);
    std::erase_if(travels, [&](const JointTravel& travel) {
        return travel.joint->child == none || rolls[travel.joint->child];
    });
    return travels;
}

Overrides randomPosture(Overrides posture, const std::vector<JointTravel>& travels, uint64_t number) {
    Rng rng(mixKey(1, number));
    for (const JointTravel& travel : travels)
        posture.jointPositions[travel.joint->id] = rng.between(travel.lower, travel.upper);
    return posture;
}

/// Returns the link that is named, or else the last of the chain with the most moving joints.
int tipOf(const World& world, int robot, const Requirement& requirement,
          const std::vector<JointTravel>& travels) {
    std::vector<int> depths(world.links.size());
    for (const Joint& joint : world.joints)
        for (const int link : joint.child == none ? std::vector<int>() : linksBelow(world, joint.child))
            depths[link] += std::ranges::count(travels, &joint, &JointTravel::joint) > 0 ? 1000 : 1;
    for (const Device& device : world.devices)
        for (const int link : device.links)
            depths[link] = 0;
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link)
        if (world.links[link].name == requirement.tip && world.outermost(world.links[link].model) == robot)
            return link;
    if (!requirement.tip.empty())
        throw Failure(requirement.where, "link-unknown",
                      "the robot has no link " + inQuotes(requirement.tip));
    return static_cast<int>(std::ranges::max_element(depths) - depths.begin());
}

std::vector<Vec3> reachOf(const Scene& scene, int robot, const Requirement& requirement,
                          const Overrides& start, const Pose& regionFromWorld) {
    const std::vector<JointTravel> travels = travelsWithoutWheels(scene, robot);
    if (travels.empty())
        throw Failure(requirement.where, "value-invalid",
                      "the robot has no workspace, because none of its joints moves a link about");
    const int tip = tipOf(scene.world(), robot, requirement, travels);
    std::vector<Vec3> reach(30'000);
    parallelFor(reach.size() / 500, [&](size_t run) {
        for (size_t i = run * 500; i < run * 500 + 500; ++i)
            reach[i] =
                regionFromWorld *
                place(scene.world(), randomPosture(start, travels, i)).worldFromLink[tip].translation();
    });
    Bounds reached;
    for (const Vec3& point : reach)
        reached.extend(point);
    if (reached.sizes().maxCoeff() < 0.02)
        throw Failure(requirement.where, "value-invalid",
                      "the robot has no workspace, because " + inQuotes(scene.world().links[tip].name) +
                          " moves by less than 2 cm");
    return reach;
}

/// Lays a grid over a region.
class GridMaker {
public:
    GridMaker(const RegionShape& shape, const Requirement& requirement, Vec3 half)
        : shape_(shape), requirement_(requirement), half_(std::move(half)), box_(requirement.box) {
        if (requirement.region == Region::Around) {
            const Eigen::AlignedBox2d own = boundsOf(shape.footprint);
            box_ = {Vec3(own.min().x(), own.min().y(), 0).array() - requirement.within,
                    Vec3(own.max().x(), own.max().y(), 0).array() + requirement.within};
        } else if (requirement.region == Region::Workspace) {
            box_.setEmpty();
            for (const Vec3& point : shape.reach)
                box_.extend(point);
        }
    }

    RegionGrid withAbout(size_t count) const {
        const double dimensions = isVolume() ? 3 : 2;
        RegionGrid grid = withSpacing(std::max(box_.sizes().head(isVolume() ? 3 : 2).maxCoeff(), 1e-3) /
                                      (isVolume() ? 12 : 120));
        for (int round = 0; round < 2 && !grid.places.empty(); ++round) {
            const double spacing =
                grid.spacing * std::pow(static_cast<double>(grid.places.size()) / static_cast<double>(count),
                                        1 / dimensions);
            grid = withSpacing(std::max(spacing, box_.sizes().maxCoeff() / (isVolume() ? 100 : 1000)));
        }
        return grid;
    }

private:
    bool isVolume() const {
        return requirement_.region == Region::Volume || requirement_.region == Region::Workspace;
    }

    bool holds(const Vec3& centre) const {
        if (isVolume())
            return requirement_.region == Region::Volume || centre.z() >= half_.z();
        const double distance =
            shape_.footprint.empty() ? INFINITY : shape_.distanceFromFootprint(centre.head<2>());
        if (distance < half_.head<2>().minCoeff() || requirement_.region == Region::Area)
            return distance >= half_.head<2>().minCoeff();
        const auto [from, to] = requirement_.sector.value_or(std::pair(0.0, 2 * pi));
        const auto turnTo = [first = from](double bearing) {
            return pi + std::remainder(bearing - first - pi, 2 * pi);
        };
        return distance >= requirement_.beyond && distance <= requirement_.within &&
               (to - from > 2 * pi - 1e-3 || turnTo(std::atan2(centre.y(), centre.x())) <= turnTo(to));
    }

    RegionGrid withSpacing(double spacing) const {
        RegionGrid grid{.spacing = spacing, .isVolume = isVolume()};
        Eigen::Array3i counts = (box_.sizes().array() / spacing).round().max(1).cast<int>();
        counts.z() = isVolume() ? counts.z() : 1;
        // A planar arm's workspace has no thickness, and gets that of one cell.
        const Eigen::Array3d sides = box_.sizes().array().max(shape_.reach.empty() ? 0 : spacing);
        grid.cell = sides / counts.cast<double>();
        const Vec3 first = box_.center().array() - (sides - grid.cell.array()) / 2;
        std::set<std::array<int, 3>> reached;
        for (const Vec3& point : shape_.reach) {
            const Eigen::Array3i cell =
                (point - first).cwiseQuotient(grid.cell).array().round().cast<int>().max(0).min(counts - 1);
            reached.insert({cell.x(), cell.y(), cell.z()});
        }
        for (int index = 0; index < counts.prod(); ++index) {
            const Eigen::Vector3i cell(index % counts.x(), index / counts.x() % counts.y(),
                                       index / counts.x() / counts.y());
            Vec3 centre = first + cell.cast<double>().cwiseProduct(grid.cell);
            centre.z() = isVolume() ? centre.z() : requirement_.height + half_.z();
            if (!holds(centre) || (!reached.empty() && !reached.contains({cell.x(), cell.y(), cell.z()})))
                continue;
            const bool facesRobot =
                requirement_.object.kind != RequiredObject::Kind::Box && !shape_.footprint.empty();
            grid.places.push_back(
                poseAt(centre, {0, 0, facesRobot ? std::atan2(-centre.y(), -centre.x()) : 0}));
            grid.cells.push_back(cell);
        }
        return grid;
    }

    const RegionShape& shape_;
    const Requirement& requirement_;
    Vec3 half_;
    Bounds box_;
};

} // namespace

double RegionShape::distanceFromFootprint(const Vec2& point) const {
    double nearest = INFINITY;
    bool isInside = footprint.size() > 2;
    for (size_t i = 0; i < footprint.size(); ++i) {
        const Vec2 edge = footprint[(i + 1) % footprint.size()] - footprint[i];
        const Vec2 away = point - footprint[i];
        nearest = std::min(
            nearest,
            (away - edge * std::clamp(away.dot(edge) / std::max(edge.squaredNorm(), 1e-18), 0.0, 1.0))
                .squaredNorm());
        isInside &= edge.x() * away.y() >= edge.y() * away.x();
    }
    return isInside ? 0 : std::sqrt(nearest);
}

std::vector<bool> rollingLinksOf(const Scene& scene, int robot) {
    constexpr double nearFloor = 0.03; // metres
    const World& world = scene.world();
    const double floor = floorUnder(scene, robot);
    std::vector<bool> rolls(world.links.size());
    for (const Joint& joint : world.joints) {
        if (!joint.moves() || joint.child == none || world.outermost(joint.model) != robot)
            continue;
        const std::vector<int> links = linksBelow(world, joint.child);
        const Bounds bounds = boundsWhere(
            scene, [&](const Instance& instance) { return std::ranges::count(links, instance.link) > 0; });
        const bool isEndless =
            joint.type != Joint::Type::Prismatic && !(joint.upper - joint.lower <= 4.1 * pi);
        for (const int link : links)
            rolls[link] =
                rolls[link] || (isEndless && links.size() < 5 && bounds.min().z() < floor + nearFloor);
    }
    return rolls;
}

RegionShape regionShapeOf(const Scene& scene, int robot, const Requirement& requirement,
                          const Overrides& overrides) {
    RegionShape shape;
    if (robot == none) {
        const Vec3 above(requirement.box.center().x(), requirement.box.center().y(), 0.2);
        if (const auto floor = pickAlong(scene, above, -Vec3::UnitZ());
            floor && requirement.region == Region::Area)
            shape.worldFromRegion.translation().z() = floor->point.z();
        return shape;
    }
    const auto pose = xyzRpyOf(scene.placement().worldFromModel[robot]);
    shape.worldFromRegion = poseAt({pose[0], pose[1], floorUnder(scene, robot)}, {0, 0, pose[5]});
    shape.footprint = footprintOfRobot(scene, robot, shape.worldFromRegion.inverse());
    if (requirement.region == Region::Workspace)
        shape.reach = reachOf(scene, robot, requirement, overrides, shape.worldFromRegion.inverse());
    return shape;
}

RegionGrid regionGridOf(const RegionShape& shape, const Requirement& requirement, const Vec3& half,
                        size_t count) {
    RegionGrid grid = GridMaker(shape, requirement, half).withAbout(count);
    if (grid.places.empty())
        throw Failure(requirement.where, "value-invalid",
                      "the object fits nowhere in the region; make the region larger");
    return grid;
}

std::vector<Overrides> posturesOf(const Scene& scene, int robot, const Overrides& start, size_t count) {
    const World& world = scene.world();
    const std::vector<JointTravel> travels =
        robot == none ? std::vector<JointTravel>() : travelsWithoutWheels(scene, robot);
    std::vector<Overrides> postures{start};
    if (travels.empty())
        return postures;
    const double floor = floorUnder(scene, robot);
    const auto addIfAboveFloor = [&](const Overrides& posture) {
        const Placement placement = place(world, posture);
        for (size_t link = 0; link < world.links.size(); ++link)
            if (placement.worldFromLink[link].translation().z() <
                std::min(floor, scene.placement().worldFromLink[link].translation().z()) - 1e-3)
                return;
        postures.push_back(posture);
    };
    // One joint is stepped evenly. Several each go to their ends, and then all move at random.
    const size_t steps = travels.size() == 1 ? count - 2 : 1;
    for (const JointTravel& travel : std::span(travels).first(std::min(travels.size(), count / 4)))
        for (size_t step = 0; step <= steps; ++step) {
            Overrides posture = start;
            posture.jointPositions[travel.joint->id] =
                std::lerp(travel.lower, travel.upper, static_cast<double>(step) / static_cast<double>(steps));
            addIfAboveFloor(posture);
        }
    for (uint64_t number = 0; postures.size() < count && number < 20 * count; ++number)
        addIfAboveFloor(randomPosture(start, travels, number));
    return postures;
}

} // namespace rigsight
