#include "core/datasets/recording/splits.h"

#include "core/base/text.h"
#include "core/datasets/recording/duplicate_frames.h"
#include "core/model/recording/dataset_config.h"
#include "core/model/recording/dataset_config_table.h"
#include "core/render/scene.h"

#include <fmt/format.h>

#include <numbers>

namespace rigsight {
namespace {

/// Returns the seconds after which the first training camera, or else the whole scene, has returned to its
/// start or stopped. Infinite if nothing moves.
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

/// Returns whether the configuration randomises anything but noise, which alone does not make a new scene.
bool makesScenes(const DatasetConfig& config) {
    return std::ranges::any_of(configSections(), [&](const ConfigSection& section) {
        return section.path.starts_with("randomise/") && section.path != "randomise/noise" &&
               config.has(section.path);
    });
}

} // namespace

Splits::Splits(const DatasetSetup& setup, const Schedule& schedule, const DatasetConfig& config,
               const Document* document, const Randomiser* randomiser, bool holdsOut, Diagnostics& problems) {
    const ConfigValue& given = config.value("record/splits");
    double sum = 0;
    for (const std::string name : {"train", "val", "test"})
        if (const auto at = std::ranges::find(given.words, name);
            at != given.words.end() && given.numbers[at - given.words.begin()] > 0)
            shares_.emplace_back(name, sum += given.numbers[at - given.words.begin()]);
    stated_ = !given.empty();
    if (stated_ && shares_.empty())
        config.refuse("record/splits", "must give some split a share above 0");
    if (!stated_ && holdsOut)
        shares_ = {{"train", 9}, {"val", 10}};
    if (shares_.size() < 2 || !document)
        return;
    const std::vector<uint64_t> first =
        firstDuplicateFrames(setup, schedule, *document, makesScenes(config) ? randomiser : nullptr);
    std::vector<uint64_t> sizes(first.size());
    std::vector<uint64_t> distinct;
    for (uint64_t frame = 0; frame < first.size(); ++frame)
        if (sizes[first[frame]]++ == 0)
            distinct.push_back(frame);
    if (makesScenes(config) && distinct.size() == first.size())
        return;

    // Consecutive frames are nearly identical, and so are the same parts of two laps. So each split takes one
    // contiguous section of the lap, in all laps.
    std::ranges::stable_sort(distinct, {}, [&, lap = lapOf(setup)](uint64_t frame) {
        return std::fmod(schedule.timeOf(frame) + 1e-9, lap);
    });
    // A group of duplicates that is larger than the last split, such as all views of bare ground, goes to the
    // first split.
    const auto total = static_cast<double>(first.size());
    const double lastShare = 1 - shares_[shares_.size() - 2].second / shares_.back().second;
    std::ranges::stable_partition(distinct, [&](uint64_t frame) {
        return sizes[frame] > 1 && static_cast<double>(sizes[frame]) > lastShare * total;
    });
    indexOfFrame_.resize(first.size());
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
        throw Failure(config.whereIs("record/splits"), "splits-alike",
                      cause + ", too few for splits that share no image; move or randomise what each "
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

// Independent scenes are assigned by the golden-ratio sequence, which keeps the shares exact to within a
// frame or two for any number of frames.
size_t Splits::indexOf(uint64_t frame) const {
    return indexOfFrame_.empty() ? indexAt(std::fmod(static_cast<double>(frame) * std::numbers::phi, 1.0))
                                 : indexOfFrame_[frame];
}

} // namespace rigsight
