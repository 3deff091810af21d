// The randomiser that scatters copies of models, and distractors, over the ground.

#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/model/class_names.h"
#include "core/render/object_extents.h"
#include "core/scenes/ground.h"
#include "core/scenes/patterns.h"
#include "core/scenes/resting_poses.h"
#include "core/scenes/steps.h"

namespace rigsight {
namespace {

/// A model, flattened into one link, that copies are made of.
struct Original {
    int model = none;
    std::string name;
    Link link;
    Eigen::Matrix3d standing = Eigen::Matrix3d::Identity();
    ConvexSolid solid;
    std::vector<double> restingChances; ///< Cumulative probabilities of the resting poses.
    /// The nested models that are separate labelled objects, each with its pose in this model and its
    /// visuals.
    std::map<int, std::pair<Model, Link>> nested;
};

size_t pickFrom(const std::vector<double>& cumulative, double draw) {
    return std::min<size_t>(std::ranges::upper_bound(cumulative, draw * cumulative.back()) -
                                cumulative.begin(),
                            cumulative.size() - 1);
}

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

std::vector<Original> originalsOf(const SceneRoles& roles, const std::set<int>& models) {
    const std::vector<int> indices(models.begin(), models.end());
    std::vector<Original> originals(indices.size());
    parallelFor(indices.size(), [&](size_t i) { originals[i] = originalOf(roles, indices[i]); });
    return originals;
}

/// Returns the cumulative sampling weights of the originals.
std::vector<double> frequenciesOf(const SceneRoles& roles, const std::vector<Original>& originals) {
    constexpr std::string_view path = "randomise/scatter/weights";
    const ClassNames names = classNamesOf(*roles.world);
    std::vector<std::string> classes;
    classes.reserve(originals.size());
    for (const Original& original : originals) {
        const auto labelled = std::ranges::find_if(
            original.link.visuals, [](const Visual& visual) { return visual.label.has_value(); });
        std::optional<ClassId> label =
            labelled == original.link.visuals.end() ? std::nullopt : labelled->label;
        if (!label && !original.nested.empty())
            label = original.nested.begin()->second.second.visuals.front().label;
        classes.push_back(label ? names.at(*label) : original.name);
    }
    const ConfigValue& weights = roles.datasetConfig.value(path);
    for (const std::string& name : weights.words)
        if (std::ranges::count(classes, name) == 0)
            roles.datasetConfig.refuse(path, "names " + inQuotes(name) +
                                                 ", which is not the class of a scattered model" +
                                                 didYouMean(name, classes));
    const bool byClass = roles.datasetConfig.word("randomise/scatter/balance") == "classes";
    std::vector<double> cumulative;
    for (double sum = 0; const std::string& name : classes) {
        const auto at = std::ranges::find(weights.words, name);
        const double weight = at == weights.words.end() ? 1 : weights.numbers[at - weights.words.begin()];
        cumulative.push_back(sum +=
                             weight / (byClass ? static_cast<double>(std::ranges::count(classes, name)) : 1));
    }
    if (!cumulative.empty() && cumulative.back() <= 0)
        roles.datasetConfig.refuse(path, "must leave some class a weight above 0");
    return cumulative;
}

Eigen::Matrix3d turnFor(const Original& original, const std::string& pose, Rng& rng) {
    Eigen::Matrix3d turn = original.standing;
    if (pose == "any") {
        const auto [w, x] = gaussianPair(rng.bits());
        const auto [y, z] = gaussianPair(rng.bits());
        turn = Quaternion(w, x, y, z).normalized();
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
    const SizedPrimitive sized = primitiveOf(shapes[kind]).value();
    for (const Vec3f& corner : tessellate(sized.primitive, 16).positions)
        original.solid.corners.emplace_back(sized.shapeFromUnit * corner.cast<double>());
    return original;
}

class Scatter {
public:
    Scatter(const SceneRoles& roles, std::shared_ptr<const Ground> ground)
        : datasetConfig_(roles.datasetConfig),
          objectSize_(roles.objectSize),
          ground_(std::move(ground)),
          objects_(originalsOf(roles, roles.scattered)),
          distractors_(originalsOf(roles, roles.distracting)),
          frequencies_(frequenciesOf(roles, objects_)) {}

    void operator()(Variation& frame) const {
        std::vector<Footprint> taken;
        addObjects(frame, taken);
        if (datasetConfig_.has("randomise/distractors"))
            addDistractors(frame, taken);
    }

private:
    void addObjects(Variation& frame, std::vector<Footprint>& taken) const {
        Rng rng = frame.rngFor("scatter");
        std::vector<const Original*> chosen(
            objects_.empty() || frame.isEmpty
                ? 0
                : rng.countWithin(datasetConfig_.range("randomise/scatter/count")));
        for (size_t i = 0; i < chosen.size(); ++i)
            chosen[i] = &objects_[pickFrom(frequencies_, frame.lowDiscrepancySample("class", i))];
        for (const Original* original : chosen)
            if (!lay(frame, *original, datasetConfig_.word("randomise/scatter/pose"), false, taken, rng))
                frame.problems.warning(datasetConfig_.whereIs("randomise/scatter/area"), "scatter-crowded",
                                       "some objects found no room and were left out; give the scatter a "
                                       "larger area or a lower count");
    }

    void addDistractors(Variation& frame, std::vector<Footprint>& taken) const {
        Rng rng = frame.rngFor("distractors");
        const auto sizes = datasetConfig_.has("randomise/distractors/size")
                               ? datasetConfig_.range("randomise/distractors/size")
                               : std::pair(objectSize_ * 0.4, objectSize_ * 1.2);
        for (size_t left = rng.countWithin(datasetConfig_.range("randomise/distractors/count")); left > 0;
             --left) {
            if (distractors_.empty())
                lay(frame, randomShape(rng.within(sizes), rng), "upright", true, taken, rng);
            else
                lay(frame, distractors_[rng.below(distractors_.size())],
                    datasetConfig_.word("randomise/scatter/pose"), true, taken, rng);
        }
    }

    bool lay(Variation& frame, const Original& original, const std::string& pose, bool distracts,
             std::vector<Footprint>& taken, Rng& rng) const {
        std::optional<Pose> worldFromModel;
        for (int attempt = 0; attempt < 3 && !worldFromModel; ++attempt)
            worldFromModel = ground_->findRoom(original.solid.corners, turnFor(original, pose, rng),
                                               datasetConfig_.number("randomise/scatter/gap"), taken, rng);
        if (!worldFromModel)
            return false;
        const auto model = static_cast<int>(frame.world.models.size());
        frame.world.models.push_back(
            {.name = original.name, .id = original.name, .worldFromModel = *worldFromModel});
        const auto addToLastModel = [&](const Link& own) {
            Link& link = frame.world.links.emplace_back(own);
            link.model = static_cast<int>(frame.world.models.size()) - 1;
            for (Visual& visual : link.visuals)
                visual.label = distracts ? std::nullopt : visual.label;
        };
        addToLastModel(original.link);
        for (const auto& [owner, nested] : original.nested) {
            Model& copy = frame.world.models.emplace_back(nested.first);
            copy.parent = model;
            copy.worldFromModel = *worldFromModel * copy.worldFromModel;
            addToLastModel(nested.second);
        }
        Bounds bounds;
        for (const Vec3& corner : original.solid.corners)
            bounds.extend(corner);
        frame.added.push_back({model, original.model, distracts, *worldFromModel * bounds.center()});
        return true;
    }

    DatasetConfig datasetConfig_;
    double objectSize_;
    std::shared_ptr<const Ground> ground_;
    std::vector<Original> objects_, distractors_;
    std::vector<double> frequencies_;
};

} // namespace

RandomStep scatterStep(const SceneRoles& roles, std::shared_ptr<const Ground> ground) {
    return Scatter(roles, std::move(ground));
}

} // namespace rigsight
