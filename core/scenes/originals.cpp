#include "core/scenes/originals.h"

#include "core/base/threads/parallel.h"
#include "core/model/class_names.h"
#include "core/render/object_extents.h"
#include "core/scenes/clutter.h"
#include "core/scenes/patterns.h"

namespace rigsight {
namespace {

Original originalOf(const SceneRoles& roles, int model) {
    const World& world = *roles.world;
    const Placement& placement = roles.scene->placement();
    const Pose modelFromWorld = placement.worldFromModel[model].inverse();
    Original original{
        model, world.models[model].id, {.name = "link"}, placement.worldFromModel[model].linear()};
    for (size_t index = 0; index < world.links.size(); ++index) {
        const Link& link = world.links[index];
        if (world.outermost(link.model) != model)
            continue;
        const Pose modelFromLink = modelFromWorld * placement.worldFromLink[index];
        for (Visual visual : link.visuals) {
            const int owner = labelOf(world, link, visual) ? objectModelOf(world, link, visual) : model;
            visual.label = labelOf(world, link, visual);
            if (const Temperature* heat = temperatureOf(world, link, visual))
                visual.heat = Temperature(*heat);
            visual.linkFromVisual = modelFromLink * visual.linkFromVisual;
            if (owner == model) {
                original.link.visuals.push_back(std::move(visual));
                continue;
            }
            const Pose modelFromOwner = modelFromWorld * placement.worldFromModel[owner];
            auto& [copy, ownLink] = original.nested[owner];
            copy = {.name = world.models[owner].name,
                    .id = world.models[owner].id,
                    .worldFromModel = modelFromOwner};
            ownLink.modelFromLink = modelFromOwner.inverse();
            ownLink.visuals.push_back(std::move(visual));
        }
        for (Collision collision : link.collisions) {
            collision.linkFromCollision = modelFromLink * collision.linkFromCollision;
            original.link.collisions.push_back(std::move(collision));
        }
    }
    TriangleMesh mesh;
    for (const Instance& instance : roles.scene->instances())
        if (roles.modelOf(instance) == model)
            appendTriangles(mesh, trianglesOf(instance, modelFromWorld, 64));
    original.solid = convexSolidOf(mesh);
    for (double sum = 0; const RestingPose& pose : original.solid.restingPoses)
        original.restingChances.push_back(sum += pose.chance);
    return original;
}

} // namespace

std::vector<Original> originalsOf(const SceneRoles& roles, const std::set<int>& models) {
    const std::vector<int> indices(models.begin(), models.end());
    std::vector<Original> originals(indices.size());
    parallelFor(indices.size(), [&](size_t i) { originals[i] = originalOf(roles, indices[i]); });
    return originals;
}

size_t pickFrom(const std::vector<double>& cumulative, double draw) {
    return std::min<size_t>(std::ranges::upper_bound(cumulative, draw * cumulative.back()) -
                                cumulative.begin(),
                            cumulative.size() - 1);
}

Eigen::Matrix3d sampleOrientation(const Original& original, const std::string& pose, Rng& rng) {
    Eigen::Matrix3d turn = original.standing;
    if (pose == "mixed") {
        const double draw = rng.unit();
        return sampleOrientation(
            original, std::array{"upright", "resting", "any"}[(draw > 0.6 ? 1 : 0) + (draw > 0.92 ? 1 : 0)],
            rng);
    }
    if (pose == "any") {
        turn = rng.rotation();
    } else if (pose == "resting" && !original.restingChances.empty()) {
        turn = Quaternion::FromTwoVectors(
            original.solid.restingPoses[pickFrom(original.restingChances, rng.unit())].down, -Vec3::UnitZ());
    }
    return Eigen::AngleAxisd(rng.angle(), Vec3::UnitZ()) * turn;
}

Original randomShape(double size, Rng& rng) {
    const Vec3 sides = Vec3{1.0, rng.between(0.3, 1), rng.between(0.2, 1)} * size;
    const std::array<Shape, 6> shapes{BoxShape{sides},
                                      EllipsoidShape{sides / 2},
                                      CylinderShape{sides.y() / 2, sides.z()},
                                      ConeShape{sides.y() / 2, sides.z()},
                                      CylinderShape{sides.z() / 4, size},
                                      CapsuleShape{sides.z() / 4, size - sides.z() / 2}};
    constexpr size_t firstLying = 4;
    const size_t kind = rng.below(shapes.size());
    Original original{none,
                      "distractor",
                      {.name = "link", .visuals = {{.shape = shapes[kind], .material = randomPaint(rng)}}}};
    original.standing = poseAt(Vec3::Zero(), {kind < firstLying ? 0 : pi / 2, 0, 0}).linear();
    original.solid.corners = cornersOf(original.link.visuals);
    return original;
}

Original distractorOf(std::vector<Visual> visuals) {
    Original original{none, "distractor", {.name = "link", .visuals = std::move(visuals)}};
    original.solid.corners = cornersOf(original.link.visuals);
    return original;
}

void addCopy(Variation& frame, const Original& original, const Pose& worldFromModel, bool distracts) {
    const auto linkLike = [&](Link link) {
        for (Visual& visual : link.visuals)
            visual.label = distracts ? std::nullopt : visual.label;
        return link;
    };
    const int model = frame.addModel(original.name, worldFromModel, linkLike(original.link));
    for (const auto& [owner, nested] : original.nested) {
        const int copy = frame.addModel(nested.first.name, worldFromModel * nested.first.worldFromModel,
                                        linkLike(nested.second));
        frame.world.models[copy].id = nested.first.id;
        frame.world.models[copy].parent = model;
    }
    Bounds bounds;
    for (const Vec3& corner : original.solid.corners)
        bounds.extend(corner);
    frame.added.push_back(
        {model, original.model, distracts, worldFromModel * bounds.center(), bounds.sizes().maxCoeff()});
}

} // namespace rigsight
