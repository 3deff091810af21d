#include "core/run/recording/splits.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/world/recipe_table.h"

#include <fmt/format.h>

#include <numbers>
#include <numeric>
#include <unordered_map>

namespace rigsight {
namespace {

/// To 0.01 mm and 0.01 mrad, on a grid that round numbers do not lie on the lines of.
uint64_t withPose(uint64_t key, const Pose& pose) {
    for (const double value : pose.affine().reshaped())
        key = mixKey(key, static_cast<uint64_t>(std::llround(value * 1e5 + 0.137)));
    return key;
}

/// Gives equal keys to the pictures in which a camera stands alike, and so does all that it faces.
class PictureKeys {
public:
    explicit PictureKeys(const DatasetSetup& setup)
        : scene_(*setup.scene), reachOfLink_(scene_.world().links.size(), -1) {
        for (const Instance& instance : scene_.instances()) {
            const Bounds bounds =
                tightBounds(instance, scene_.placement().worldFromLink[instance.link].inverse());
            reachOfLink_[instance.link] =
                std::max(reachOfLink_[instance.link],
                         bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).norm());
        }
        for (const RecordedSensor& recorded : setup.sensors)
            views_.push_back(recorded.isCamera
                                 ? viewOf(*recorded.sensor, configOf(recorded), scene_.placement())
                                 : View());
    }

    uint64_t keyOf(const RecordedSensor& recorded, size_t index, const Placement& placement) const {
        const Pose worldFromOptical = worldFromOpticalOf(*recorded.sensor, configOf(recorded), placement);
        uint64_t key = withPose(index, worldFromOptical);
        bool showsAny = false;
        for (size_t link = 0; link < reachOfLink_.size(); ++link) {
            const Pose& pose = placement.worldFromLink[link];
            const Pose& atStart = scene_.placement().worldFromLink[link];
            const auto shows = [&](const Pose& at) {
                return mayShow(views_[index], worldFromOptical.inverse() * at.translation(),
                               reachOfLink_[link]);
            };
            if (reachOfLink_[link] < 0)
                continue;
            showsAny = showsAny || shows(pose);
            if ((pose.affine() - atStart.affine()).norm() < 1e-6)
                continue;
            if (shows(pose))
                key = withPose(mixKey(key, link), pose);
            else if (shows(atStart))
                key = mixKey(key, link);
        }
        return showsAny ? key : index; // the background is the same from anywhere
    }

private:
    static Config configOf(const RecordedSensor& recorded) {
        return {kindOf(*recorded.sensor), recorded.sensor->settings};
    }

    /// Whether a ball in the optical frame reaches into the view.
    static bool mayShow(const View& view, const Vec3& centre, double radius) {
        const Calibration& c = view.lens->calibration();
        if (!view.lens->keepsLinesStraight())
            return centre.norm() - radius < 2 * view.far;
        const std::array<Vec3, 4> inward{
            Vec3(c.fx, 0, c.cx), {-c.fx, 0, c.width - c.cx}, {0, c.fy, c.cy}, {0, -c.fy, c.height - c.cy}};
        return centre.z() - radius < view.far &&
               std::ranges::all_of(
                   inward, [&](const Vec3& normal) { return normal.normalized().dot(centre) > -radius; });
    }

    const Scene& scene_;
    std::vector<double> reachOfLink_; ///< From its origin to its farthest surface; below 0 where it has none.
    std::vector<View> views_;         ///< By the recorded sensor.
};

/// For each frame, the first one that it shares a picture with, itself or by way of others.
std::vector<uint64_t> firstAlikeFrames(const DatasetSetup& setup, const Schedule& schedule) {
    std::vector<uint64_t> first(schedule.frames());
    std::iota(first.begin(), first.end(), 0);
    const auto rootOf = [&](uint64_t frame) {
        while (first[frame] != frame)
            frame = first[frame] = first[first[frame]];
        return frame;
    };
    const PictureKeys keys(setup);
    std::unordered_map<uint64_t, uint64_t> frameOfKey;
    for (uint64_t frame = 0; frame < first.size(); ++frame) {
        throwIfCancelled();
        for (const auto& [stamp, due] : schedule.instantsOf(frame)) {
            std::optional<Placement> placement;
            for (const auto& [index, number] : due.readings) {
                if (!setup.sensors[index].forTraining)
                    continue;
                if (!placement)
                    placement = place(setup.scene->world(), {.time = due.time});
                const uint64_t key = keys.keyOf(setup.sensors[index], index, *placement);
                const uint64_t earlier = rootOf(frameOfKey.try_emplace(key, frame).first->second);
                const uint64_t own = rootOf(frame);
                first[std::max(earlier, own)] = std::min(earlier, own);
            }
        }
    }
    for (uint64_t frame = 0; frame < first.size(); ++frame)
        first[frame] = rootOf(frame);
    return first;
}

/// The seconds after which the first camera, or else the whole scene, is back where it began or has stopped.
double lapOf(const DatasetSetup& setup) {
    const World& world = setup.scene->world();
    const auto camera = std::ranges::find_if(setup.sensors, &RecordedSensor::forTraining);
    for (int model = camera == setup.sensors.end() ? none : world.links[camera->sensor->link].model;
         model != none; model = world.models[model].parent)
        if (const auto track = world.motion.models.find(model);
            track != world.motion.models.end() && durationOf(track->second) > 0)
            return durationOf(track->second);
    return camera != setup.sensors.end() && world.duration() > 0 ? world.duration() : INFINITY;
}

/// Noise alone does not make a new scene.
bool makesScenes(const Recipe& recipe) {
    return std::ranges::any_of(recipeSections(), [&](const RecipeSection& section) {
        return section.path.starts_with("randomise/") && section.path != "randomise/noise" &&
               recipe.has(section.path);
    });
}

} // namespace

Splits::Splits(const DatasetSetup& setup, const Schedule& schedule, const Recipe& recipe, bool holdsOut,
               Diagnostics& problems) {
    const RecipeValue& given = recipe.value("record/splits");
    double sum = 0;
    for (const std::string name : {"train", "val", "test"})
        if (const auto at = std::ranges::find(given.words, name);
            at != given.words.end() && given.numbers[at - given.words.begin()] > 0)
            shares_.emplace_back(name, sum += given.numbers[at - given.words.begin()]);
    stated_ = !given.empty();
    if (stated_ && shares_.empty())
        recipe.refuse("record/splits", "must give some split a share above 0");
    if (!stated_ && holdsOut)
        shares_ = {{"train", 9}, {"val", 10}};
    if (shares_.size() < 2 || makesScenes(recipe))
        return;

    // Neighbours in a sequence are nearly alike, and so are the same parts of two laps. So each split is one
    // stretch of the lap, in all laps.
    const std::vector<uint64_t> first = firstAlikeFrames(setup, schedule);
    std::vector<uint64_t> sizes(first.size());
    std::vector<uint64_t> distinct;
    for (uint64_t frame = 0; frame < first.size(); ++frame)
        if (sizes[first[frame]]++ == 0)
            distinct.push_back(frame);
    std::ranges::stable_sort(distinct, {}, [&, lap = lapOf(setup)](uint64_t frame) {
        return std::fmod(schedule.timeOf(frame) + 1e-9, lap);
    });
    indexOfFrame_.resize(first.size());
    const auto total = static_cast<double>(first.size());
    std::set<size_t> filled;
    for (double before = 0; const uint64_t frame : distinct) {
        const auto size = static_cast<double>(sizes[frame]);
        indexOfFrame_[frame] =
            static_cast<uint8_t>(indexAt((std::exchange(before, before + size) + size / 2) / total));
        filled.insert(indexOfFrame_[frame]);
    }
    for (uint64_t frame = 0; frame < first.size(); ++frame)
        indexOfFrame_[frame] = indexOfFrame_[first[frame]];

    if (filled.size() == shares_.size() || (stated_ && distinct.size() == first.size()))
        return;
    const std::string cause =
        fmt::format("the {} frames show only {}", first.size(), counted(distinct.size(), "different view"));
    if (stated_)
        throw Failure(recipe.whereIs("record/splits"), "splits-alike",
                      cause + ", too few for splits that share no picture; move or randomise what each "
                              "camera sees, or record without splits");
    shares_.clear();
    problems.note({}, "validation-empty",
                  (distinct.size() == first.size() ? "there are too few frames" : cause) +
                      ", so none is set aside for validation");
}

std::vector<std::string> Splits::names() const {
    std::vector<std::string> names(stated_ ? shares_.size() : 0);
    for (size_t i = 0; i < names.size(); ++i)
        names[i] = shares_[i].first;
    return names;
}

size_t Splits::indexAt(double place) const {
    return std::ranges::find_if(
               shares_, [&](const auto& share) { return place * shares_.back().second <= share.second; }) -
           shares_.begin();
}

// Scenes of their own are dealt out in golden steps, which keep the shares exact to a frame or two however
// many there are.
size_t Splits::indexOf(uint64_t frame) const {
    return indexOfFrame_.empty() ? indexAt(std::fmod(static_cast<double>(frame) * std::numbers::phi, 1.0))
                                 : indexOfFrame_[frame];
}

} // namespace rigsight
