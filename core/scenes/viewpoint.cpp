// The randomiser that moves the sensors' carrier to a random viewpoint, aimed at a target.

#include "core/scenes/ground.h"
#include "core/scenes/steps.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

std::string viewpointKey(const std::string& name) {
    return "randomise/viewpoint/" + name;
}

class RandomViewpoint {
public:
    RandomViewpoint(const SceneRoles& roles, const Ground* ground)
        : datasetConfig_(roles.datasetConfig), scene_(roles.scene) {
        const auto camera = std::ranges::find_if(
            roles.sensors, [](const Sensor* sensor) { return hasLens(kindOf(*sensor)); });
        const Sensor* eye = camera == roles.sensors.end() ? roles.sensors.front() : *camera;
        sensor_ = static_cast<size_t>(eye - roles.world->sensors.data());
        carrier_ = roles.world->outermost(roles.world->links[eye->link].model);
        if (datasetConfig_.word(viewpointKey("shape")) == "box" || datasetConfig_.has(viewpointKey("min")) ||
            datasetConfig_.has(viewpointKey("max"))) {
            if (datasetConfig_.has(viewpointKey("distance")))
                datasetConfig_.refuse(viewpointKey("distance"), "is for a shell, and this is a box");
            if (!datasetConfig_.has(viewpointKey("min")) || !datasetConfig_.has(viewpointKey("max")))
                datasetConfig_.refuse(viewpointKey("shape"),
                                      "is a box, which needs the corners 'min' and 'max'");
            box_ = Bounds(pointAt("min")).extend(pointAt("max"));
        }
        const double radius = findSubject(roles, ground);
        const Config config(kindOf(*eye), eye->settings);
        const Calibration lens = hasLens(config.kind()) ? lensOf(config)->calibration()
                                                        : Calibration{.width = 1, .height = 1, .fx = 1};
        const double fitting = radius * std::max(2 * lens.fx / std::sqrt(lens.width * lens.height), 1.5);
        distances_ = datasetConfig_.has(viewpointKey("distance"))
                         ? datasetConfig_.range(viewpointKey("distance"))
                         : std::pair(fitting * 0.8, fitting * 1.35);
        if (datasetConfig_.has(viewpointKey("object_size")) && !datasetConfig_.has(viewpointKey("distance")))
            focalInWidths_ = lens.fx / lens.width;
        typicalSize_ = roles.objectSize;
        largestSize_ = roles.largestSize;
        for (const Instance& instance : scene_->instances())
            if (const int model = roles.modelOf(instance);
                model != carrier_ && !roles.scattered.contains(model) && !roles.distracting.contains(model))
                solids_.push_back(&instance);
    }

    void operator()(Variation& frame) const {
        Rng rng = frame.rngFor("viewpoint");
        const Placement placement = place(frame.world, frame.overrides);
        const auto [target, size] = targetIn(frame, placement, rng);
        Vec3 eye = placeAround(target, size, rng);
        for (int attempt = 0; attempt < 20 && isInsideSomething(frame, eye); ++attempt)
            eye = placeAround(target, size, rng);

        const Vec3 offset = rng.inCube() * datasetConfig_.number(viewpointKey("wander"));
        const Pose aim = poseAt(Vec3::Zero(), {rng.within(datasetConfig_.range(viewpointKey("roll"))),
                                               std::clamp(offset.y(), -pi / 2, pi / 2), offset.z()});
        Pose worldFromEye = poseAt(eye);
        worldFromEye.linear() = facing(eye == target ? Vec3::UnitX() : Vec3(target - eye)) * aim.linear();
        const Sensor& sensor = frame.world.sensors[sensor_];
        const Pose asItStands = worldFromOpticalOf(sensor, {kindOf(sensor), sensor.settings}, placement) *
                                sensorFromOptical().inverse();
        frame.world.motion.models.erase(carrier_);
        frame.world.motion.placements[carrier_] =
            worldFromEye * asItStands.inverse() * placement.worldFromModel[carrier_];
    }

private:
    Vec3 pointAt(const std::string& name) const {
        return Vec3(datasetConfig_.value(viewpointKey(name)).numbers.data());
    }

    /// Chooses what the camera looks at, and returns its approximate radius in metres.
    double findSubject(const SceneRoles& roles, const Ground* ground) {
        Bounds all;
        for (const int model : roles.labelled)
            if (model != roles.surface && !roles.scattered.contains(model) &&
                !roles.distracting.contains(model))
                all.extend(addCandidate(roles, model));
        double radius = all.isEmpty() ? 1 : all.diagonal().norm() / 2;
        middle_ = all.isEmpty() ? Vec3::Zero() : Vec3(all.center());
        if (ground && (!roles.scattered.empty() || all.isEmpty())) {
            middle_ = ground->centre() + Vec3::UnitZ() * roles.objectSize / 5;
            radius = ground->size().maxCoeff() / 2;
        }
        middle_ = datasetConfig_.has(viewpointKey("look_at")) ? pointAt("look_at") : middle_;
        if (!datasetConfig_.has(viewpointKey("target"))) {
            candidates_.clear();
            return radius;
        }
        if (datasetConfig_.word(viewpointKey("target")) == "objects") {
            copiesOf_ = roles.scattered;
            if (!copiesOf_.empty())
                candidates_.clear();
            return roles.objectSize * 1.5;
        }
        const int model = *roles.modelsAt(viewpointKey("target"), {}).begin();
        if (model == carrier_)
            datasetConfig_.refuse(viewpointKey("target"),
                                  "carries the camera, so the camera cannot go around it");
        candidates_.clear();
        const Bounds bounds = addCandidate(roles, model);
        if (roles.scattered.contains(model)) {
            candidates_.clear();
            copiesOf_ = {model};
        }
        return std::max(bounds.diagonal().norm() * 0.75, 0.01);
    }

    Bounds addCandidate(const SceneRoles& roles, int model) {
        const Pose& worldFromModel = scene_->placement().worldFromModel[model];
        Bounds bounds = roles.boundsOf(model);
        bounds = bounds.isEmpty() ? Bounds(worldFromModel.translation()) : bounds;
        candidates_.emplace_back(model, worldFromModel.inverse() * bounds.center());
        return bounds;
    }

    /// Returns the point to look at, and the size of the object there.
    std::pair<Vec3, double> targetIn(const Variation& frame, const Placement& placement, Rng& rng) const {
        std::vector<std::pair<Vec3, double>> points;
        points.reserve(candidates_.size());
        for (const auto& [model, point] : candidates_)
            points.emplace_back(placement.worldFromModel[model] * point, typicalSize_);
        for (const Variation::Added& thing : frame.added)
            if (!thing.distracts && copiesOf_.contains(thing.original))
                points.emplace_back(thing.centre, thing.size);
        return points.empty() ? std::pair(middle_, typicalSize_) : points[rng.below(points.size())];
    }

    double distanceFor(double size, Rng& rng) const {
        if (focalInWidths_ == 0)
            return rng.within(distances_);
        // Each octave of sizes is equally likely. A small target draws the camera nearer, but only half of
        // the way, so that its neighbours still fit the image.
        const auto [least, most] = datasetConfig_.range(viewpointKey("object_size"));
        const double wanted =
            std::sqrt(size * typicalSize_) * focalInWidths_ / (least * std::pow(most / least, rng.unit()));
        // Among much smaller objects, the largest would otherwise fill the image.
        return std::max(wanted, largestSize_ * focalInWidths_ / std::max(0.7, most));
    }

    Vec3 placeAround(const Vec3& target, double size, Rng& rng) const {
        if (box_)
            return box_->center() + rng.inCube().cwiseProduct(box_->sizes()) / 2;
        const auto [low, high] = datasetConfig_.range(viewpointKey("elevation"));
        // Uniform over the shell's area.
        const double rise = rng.between(std::sin(low), std::sin(high));
        const double azimuth = rng.within(datasetConfig_.range(viewpointKey("azimuth")));
        const double run = std::sqrt(std::max(1e-12, 1 - rise * rise));
        return target + Vec3(run * std::cos(azimuth), run * std::sin(azimuth), rise) * distanceFor(size, rng);
    }

    bool isInsideSomething(const Variation& frame, const Vec3& point) const {
        return std::ranges::any_of(frame.added,
                                   [&](const Variation::Added& thing) {
                                       return (thing.centre - point).norm() < thing.size * 0.87;
                                   }) ||
               std::ranges::any_of(solids_, [&](const Instance* instance) {
                   return instance->bounds().contains(
                       (instance->shapeFromScene * scene_->inScene(point)).cast<double>());
               });
    }

    DatasetConfig datasetConfig_;
    std::shared_ptr<const Scene> scene_;
    size_t sensor_;
    int carrier_;
    std::optional<Bounds> box_;
    std::pair<double, double> distances_;
    double focalInWidths_ = 0; ///< Above 0 if the distance follows from the objects' size in the image.
    double typicalSize_, largestSize_;
    Vec3 middle_;
    std::vector<std::pair<int, Vec3>>
        candidates_;         ///< The models to look at, each with its centre in its own frame.
    std::set<int> copiesOf_; ///< The scattered models whose copies may be looked at.
    std::vector<const Instance*> solids_;
};

} // namespace

RandomStep viewpointStep(const SceneRoles& roles, const Ground* ground) {
    return RandomViewpoint(roles, ground);
}

} // namespace rigsight
