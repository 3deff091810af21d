// The randomiser that scatters copies of models, and distractors, over the ground.

#include "core/base/text.h"
#include "core/model/class_names.h"
#include "core/scenes/clutter.h"
#include "core/scenes/ground.h"
#include "core/scenes/originals.h"
#include "core/scenes/patterns.h"
#include "core/scenes/pile.h"
#include "core/scenes/steps.h"

namespace rigsight {
namespace {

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

/// Returns the walls of an open `bin`, or the back and the sides of a `shelf` that is open towards -X.
std::vector<Bounds> wallsAround(const Ground& ground, const SceneRoles& roles) {
    const std::string& container = roles.datasetConfig.word("randomise/scatter/container");
    std::vector<Bounds> walls;
    const Vec3 half(ground.size().x() / 2, ground.size().y() / 2,
                    container == "bin" ? std::max(1.2 * roles.objectSize, 0.6 * roles.largestSize)
                                       : std::max(3 * roles.objectSize, 1.2 * roles.largestSize));
    const double thickness = roles.objectSize / 8;
    for (int side = container == "bin" ? 0 : 1; side < 4 && container != "none"; ++side) {
        Bounds wall(Vec3(-half.x() - thickness, -half.y() - thickness, 0),
                    half + Vec3(thickness, thickness, 0));
        const int axis = side / 2;
        (side % 2 == 0 ? wall.max() : wall.min())[axis] = side % 2 == 0 ? -half[axis] : half[axis];
        walls.push_back(wall.translate(ground.centre()));
    }
    return walls;
}

class Scatter {
public:
    Scatter(const SceneRoles& roles, std::shared_ptr<const Ground> ground)
        : datasetConfig_(roles.datasetConfig),
          objectSize_(roles.objectSize),
          ground_(std::move(ground)),
          objects_(originalsOf(roles, roles.scattered)),
          distractors_(originalsOf(roles, roles.distracting)),
          frequencies_(frequenciesOf(roles, objects_)),
          palettes_(palettesOf(roles, roles.scattered)),
          repainted_(datasetConfig_.has("randomise/colours")
                         ? roles.modelsAt("randomise/colours/models", roles.scattered)
                         : std::set<int>()),
          walls_(wallsAround(*ground_, roles)) {}

    void operator()(Variation& frame) const {
        const double draw = frame.lowDiscrepancySample("layout", 14);
        Layout layout{.isPile = draw < datasetConfig_.number("randomise/scatter/piles")};
        layout.isAirborne = !layout.isPile && 1 - draw < datasetConfig_.number("randomise/scatter/airborne");
        if (datasetConfig_.number("randomise/distractors/lookalikes") > 0)
            for (const auto& [model, palette] : palettes_)
                frame.objectColours.push_back(palette[frame.number % palette.size()]);
        addObjects(frame, layout);
        if (datasetConfig_.has("randomise/distractors")) {
            addDistractors(frame, layout);
            addLitter(frame);
            addFloating(frame);
            addSurrounding(frame);
        }
        if (layout.isPile)
            dropAll(frame, layout);
        if (!walls_.empty())
            addContainer(frame);
    }

private:
    /// How one frame's things are arranged.
    struct Layout {
        bool isPile = false, isAirborne = false;
        std::vector<Footprint> taken;
        std::vector<std::pair<Original, bool>> toDrop; ///< Each with whether it is a distractor.
    };

    void addContainer(Variation& frame) const {
        Rng rng = frame.rngFor("container");
        const Material material = randomPaint(rng);
        std::vector<Visual> parts;
        Bounds whole;
        for (const Bounds& wall : walls_) {
            parts.push_back(boxOver(wall, material));
            whole.extend(wall);
        }
        // The floor is a sheet, just under where things lie.
        parts.push_back({.linkFromVisual = poseAt(ground_->centre() + Vec3::UnitZ() * objectSize_ * 1e-4),
                         .shape = PlaneShape{Vec3::UnitZ(), ground_->size()},
                         .material = material,
                         .castsShadows = false});
        if (datasetConfig_.word("randomise/scatter/container") == "shelf") {
            whole.min().z() = std::exchange(whole.max().z(), whole.max().z() + objectSize_ / 8);
            // The board above lets the lights through, since they all shine from overhead.
            parts.emplace_back(boxOver(whole, material)).castsShadows = false;
        }
        frame.addModel("container", Pose::Identity(), {.name = "link", .visuals = std::move(parts)});
    }

    void addObjects(Variation& frame, Layout& layout) const {
        Rng rng = frame.rngFor("scatter");
        std::vector<const Original*> chosen(
            objects_.empty() || frame.isEmpty
                ? 0
                : rng.countWithin(datasetConfig_.range("randomise/scatter/count")));
        for (size_t i = 0; i < chosen.size(); ++i)
            chosen[i] = &objects_[pickFrom(frequencies_, frame.lowDiscrepancySample("class", i))];
        const bool isCrowdedOnPurpose = datasetConfig_.number("randomise/scatter/spread") < 1 &&
                                        !datasetConfig_.has("randomise/scatter/area");
        for (const Original* original : chosen)
            if (!placeCopy(frame, *original, datasetConfig_.word("randomise/scatter/pose"), false, layout,
                           rng) &&
                !isCrowdedOnPurpose)
                frame.problems.warning(datasetConfig_.whereIs("randomise/scatter/area"), "scatter-crowded",
                                       "some objects found no room and were left out; give the scatter a "
                                       "larger area or a lower count");
    }

    void addDistractors(Variation& frame, Layout& layout) const {
        Rng rng = frame.rngFor("distractors");
        const bool areComplex = datasetConfig_.word("randomise/distractors/shapes") == "complex";
        auto sizes = std::pair(objectSize_ * 0.4, objectSize_ * (areComplex ? 1.6 : 1.2));
        if (datasetConfig_.has("randomise/distractors/size"))
            sizes = datasetConfig_.range("randomise/distractors/size");
        const std::string& pose = datasetConfig_.word("randomise/scatter/pose");
        for (size_t left = rng.countWithin(datasetConfig_.range("randomise/distractors/count")); left > 0;
             --left) {
            if (!distractors_.empty() && (!areComplex || rng.chance(0.5))) {
                placeCopy(frame, distractors_[rng.below(distractors_.size())], pose, true, layout, rng);
            } else if (areComplex) {
                placeCopy(frame, complexDistractor(rng.within(sizes), frame, rng), "mixed", true, layout,
                          rng);
            } else {
                placeCopy(frame, randomShape(rng.within(sizes), rng), "upright", true, layout, rng);
            }
        }
    }

    Original complexDistractor(double size, Variation& frame, Rng& rng) const {
        const auto* lookalike =
            !palettes_.empty() && rng.chance(datasetConfig_.number("randomise/distractors/lookalikes"))
                ? &palettes_[rng.below(palettes_.size())]
                : nullptr;
        std::vector<Visual> parts =
            randomDistractor(size, lookalike ? lookalike->second : std::span<const Colour>(), frame, rng);
        if (const double share = datasetConfig_.number("randomise/distractors/wear");
            share > 0 && rng.chance(share))
            addWear(parts, size, frame, rng);
        Original distractor = distractorOf(std::move(parts));
        distractor.model = lookalike && repainted_.contains(lookalike->first) ? lookalike->first : none;
        return distractor;
    }

    /// Floating distractors hide parts of the objects from any elevation, and shade them. They may touch a
    /// tall one.
    void addFloating(Variation& frame) const {
        Rng rng = frame.rngFor("floating");
        for (size_t left = rng.countWithin(datasetConfig_.range("randomise/distractors/floating")); left > 0;
             --left) {
            const Original thing = complexDistractor(objectSize_ * rng.between(0.3, 1), frame, rng);
            const Vec2 across = rng.inCube().head<2>().cwiseProduct(ground_->size()) / 2;
            const Vec3 place =
                ground_->centre() + Vec3(across.x(), across.y(), objectSize_ * rng.between(0.6, 1.8));
            addCopy(frame, thing, Eigen::Translation3d(place) * rng.rotation(), true);
        }
    }

    /// These distractors fill the background, in a ring outside the area. They grow with their distance from
    /// it.
    void addSurrounding(Variation& frame) const {
        Rng rng = frame.rngFor("surrounding");
        for (size_t left = rng.countWithin(datasetConfig_.range("randomise/distractors/around")); left > 0;
             --left) {
            const double beyond = rng.unit();
            const double size = objectSize_ * rng.between(0.7, 1.5) * (1 + 1.5 * beyond);
            const Original thing = complexDistractor(size, frame, rng);
            const Vec2 direction = Eigen::Rotation2Dd(rng.angle()) * Vec2::UnitX();
            const double toEdge =
                (ground_->size().array() / direction.array().abs().max(1e-9)).minCoeff() / 2;
            const Vec2 across = direction * (toEdge + size / 2 + beyond * 4 * objectSize_);
            Pose pose = poseAt(ground_->centre() + Vec3(across.x(), across.y(), 0));
            pose.linear() = sampleOrientation(thing, "mixed", rng);
            double lowest = 0;
            for (const Vec3& corner : thing.solid.corners)
                lowest = std::min(lowest, pose.linear().row(2).dot(corner));
            pose.translation().z() -= lowest;
            addCopy(frame, thing, pose, true);
        }
    }

    void addLitter(Variation& frame) const {
        Rng rng = frame.rngFor("litter");
        for (size_t left = rng.countWithin(datasetConfig_.range("randomise/distractors/litter")); left > 0;
             --left) {
            Original litter = distractorOf(randomLitter(objectSize_ * rng.between(1, 3.5), frame, rng));
            std::vector<Footprint> nothing;
            if (const auto pose = ground_->findRoom(
                    litter.solid.corners, sampleOrientation(litter, "upright", rng), 0, nothing, rng))
                frame.addModel("litter", *pose, std::move(litter.link));
        }
    }

    bool placeCopy(Variation& frame, const Original& original, const std::string& pose, bool distracts,
                   Layout& layout, Rng& rng) const {
        if (layout.isPile) {
            layout.toDrop.emplace_back(original, distracts);
            return true;
        }
        std::optional<Pose> worldFromModel;
        for (int attempt = 0; attempt < 3 && !worldFromModel; ++attempt)
            worldFromModel =
                ground_->findRoom(original.solid.corners, sampleOrientation(original, pose, rng),
                                  datasetConfig_.number("randomise/scatter/gap"), layout.taken, rng);
        if (!worldFromModel)
            return false;
        if (layout.isAirborne)
            worldFromModel->translation().z() += objectSize_ * rng.between(0, 2);
        addCopy(frame, original, *worldFromModel, distracts);
        return true;
    }

    void dropAll(Variation& frame, Layout& layout) const {
        Rng rng = frame.rngFor("pile");
        for (size_t i = layout.toDrop.size(); i > 1; --i)
            std::swap(layout.toDrop[i - 1], layout.toDrop[rng.below(i)]);
        std::vector<const std::vector<Vec3>*> solids;
        solids.reserve(layout.toDrop.size());
        for (const auto& each : layout.toDrop)
            solids.push_back(&each.first.solid.corners);
        // With no walls, they are dropped close together, or they would hardly touch.
        const Vec2 half = ground_->size() * (walls_.empty() ? 0.25 : 0.5);
        const Bounds area(Vec3(-half.x(), -half.y(), 0), Vec3(half.x(), half.y(), 0));
        const std::vector<Pose> poses =
            dropIntoPile(solids, area.translated(ground_->centre()), walls_, objectSize_, rng);
        for (size_t i = 0; i < poses.size(); ++i)
            addCopy(frame, layout.toDrop[i].first, poses[i], layout.toDrop[i].second);
    }

    DatasetConfig datasetConfig_;
    double objectSize_;
    std::shared_ptr<const Ground> ground_;
    std::vector<Original> objects_, distractors_;
    std::vector<double> frequencies_;
    std::vector<std::pair<int, std::vector<Colour>>> palettes_;
    std::set<int> repainted_;   ///< The models whose own colours the `colours` step replaces.
    std::vector<Bounds> walls_; ///< Of the container, in the world frame.
};

} // namespace

RandomStep scatterStep(const SceneRoles& roles, std::shared_ptr<const Ground> ground) {
    return Scatter(roles, std::move(ground));
}

} // namespace rigsight
