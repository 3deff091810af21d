#include "core/scenes/pile.h"

#include "core/base/units.h"

#include <btBulletDynamicsCommon.h>
#include <deque>
#include <numeric>
#include <set>

namespace rigsight {
namespace {

// Bullet is tuned for bodies about one unit long, so its unit is the typical solid's size.
constexpr float margin = 0.01F;
constexpr float gravity = 30;
constexpr float stepSeconds = 1.0F / 60;
constexpr int mostSteps = 600;

btVector3 toBullet(const Vec3& vector) {
    const Vec3f single = vector.cast<float>();
    return {single.x(), single.y(), single.z()};
}

/// Returns the points that reach farthest in directions that are spread over the sphere.
std::vector<Vec3> outermostOf(const std::vector<Vec3>& points) {
    constexpr int directions = 64;
    std::set<const Vec3*> chosen;
    for (int i = 0; i < directions; ++i) {
        const double z = 1 - (2 * i + 1.0) / directions;
        const double around = 2 * pi * i * std::numbers::phi;
        const Vec3 direction(std::sqrt(1 - z * z) * std::cos(around), std::sqrt(1 - z * z) * std::sin(around),
                             z);
        chosen.insert(
            &*std::ranges::max_element(points, {}, [&](const Vec3& point) { return point.dot(direction); }));
    }
    std::vector<Vec3> outermost(chosen.size());
    std::ranges::transform(chosen, outermost.begin(), [](const Vec3* point) { return *point; });
    return outermost;
}

class Simulation {
public:
    Simulation() { world_.setGravity({0, 0, -gravity}); }

    /// A mass of 0 fixes the body.
    btRigidBody& add(std::unique_ptr<btCollisionShape> shape, float mass, const btTransform& pose) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0)
            shape->calculateLocalInertia(mass, inertia);
        btRigidBody& body =
            bodies_.emplace_back(mass, nullptr, shapes_.emplace_back(std::move(shape)).get(), inertia);
        body.setWorldTransform(pose);
        body.setFriction(0.9F);
        body.setDamping(0.3F, 0.7F); // so that round things do not roll far
        body.setSleepingThresholds(0.3F, 0.6F);
        world_.addRigidBody(&body);
        return body;
    }

    void settle() {
        for (int step = 0; step < mostSteps; ++step) {
            world_.stepSimulation(stepSeconds, 0);
            const bool isStill = std::ranges::all_of(bodies_, [](const btRigidBody& body) {
                return body.getLinearVelocity().length() < 0.15F && body.getAngularVelocity().length() < 0.5F;
            });
            if (isStill && step > 10)
                return;
        }
    }

private:
    // The world refers to all the others until it is destroyed.
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::deque<btRigidBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

} // namespace

std::vector<Pose> dropIntoPile(std::span<const std::vector<Vec3>* const> solids, const Bounds& area,
                               std::span<const Bounds> walls, double size, Rng& rng) {
    const Vec3 origin(area.center().x(), area.center().y(), area.min().z());
    const auto at = [](const Vec3& place) {
        return btTransform(btQuaternion::getIdentity(), toBullet(place));
    };
    Simulation simulation;
    simulation.add(std::make_unique<btBoxShape>(btVector3(100, 100, 10)), 0, at({0, 0, -10}));
    for (const Bounds& wall : walls)
        simulation.add(std::make_unique<btBoxShape>(toBullet(wall.sizes() / size / 2)), 0,
                       at((wall.center() - origin) / size));

    std::vector<std::pair<const btRigidBody*, Vec3>> bodies; // each with its centre in its solid's frame
    std::vector<std::pair<Vec3, double>> spheres;            // around the bodies, where they start
    for (const std::vector<Vec3>* solid : solids) {
        const std::vector<Vec3> points = outermostOf(*solid);
        const Vec3 centre = std::accumulate(points.begin(), points.end(), Vec3(Vec3::Zero())) /
                            static_cast<double>(points.size());
        auto hull = std::make_unique<btConvexHullShape>();
        hull->setMargin(margin);
        double radius = 0;
        for (const Vec3& point : points) {
            hull->addPoint(toBullet((point - centre) / size));
            radius = std::max(radius, (point - centre).norm() / size);
        }
        Vec3 start =
            rng.inCube().cwiseProduct((area.sizes() / size / 2 - Vec3::Constant(radius)).cwiseMax(0));
        start.z() = radius;
        while (std::ranges::any_of(spheres, [&](const auto& sphere) {
            return (sphere.first - start).norm() < sphere.second + radius;
        }))
            start.z() += radius / 4;
        spheres.emplace_back(start, radius);
        const Quaternion turn = rng.rotation();
        btTransform pose = at(start);
        pose.setRotation(btQuaternion(turn.x(), turn.y(), turn.z(), turn.w()));
        bodies.emplace_back(
            &simulation.add(std::move(hull), static_cast<float>(std::clamp(radius, 0.2, 2.0)), pose), centre);
    }
    simulation.settle();

    std::vector<Pose> poses;
    poses.reserve(bodies.size());
    for (const auto& [body, centre] : bodies) {
        const btVector3& place = body->getWorldTransform().getOrigin();
        const btQuaternion turn = body->getOrientation();
        Pose& pose = poses.emplace_back(
            Eigen::Translation3d(origin + Vec3(place.x(), place.y(), place.z()) * size) *
            Quaternion(turn.w(), turn.x(), turn.y(), turn.z()).normalized() * Eigen::Translation3d(-centre));
        // The solver lets a loaded body sink a little, and its hull is a simpler one.
        for (const Vec3& point : *solids[poses.size() - 1])
            pose.translation().z() += std::max(0.0, origin.z() - (pose * point).z());
    }
    return poses;
}

} // namespace rigsight
