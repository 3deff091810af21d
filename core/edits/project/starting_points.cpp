#include "core/edits/project/starting_points.h"

#include "core/base/text.h"
#include "core/render/assets/srgb.h"
#include "core/scenes/asset_folders.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr std::string_view tableTop = R"(
record: {formats: [coco, yolo], frames: 1000, seed: 0, splits: {train: 0.8, val: 0.1, test: 0.1}, images: jpeg,
         min_box: 6, min_visible: 0.1}
randomise:
  viewpoint: {target: objects, object_size: [0.1, 0.2], elevation: [15deg, 70deg], roll: [-20deg, 20deg], wander: 8deg}
  scatter: {surface: ground, count: [18, 30], spread: 0.68, pose: mixed, piles: 0.02, airborne: 0.02, balance: classes}
  distractors: {count: [12, 32], shapes: complex, lookalikes: 0.5, wear: 0.3, floating: [15, 45], around: [10, 30],
                litter: [3, 16]}
  gloss: {roughness: [0.12, 0.6]}
  textures: {prints: 0.5}
  room: true
  lights: {count: [1, 2], intensity: [0.3, 1.2], tint: [0.88, 1.2], ambient: [0.5, 2]}
  lens: true
  noise: {stddev: [0, 0.02], exposure: [-1.2, 0.4]}
  response: {blur: [0.2, 1], glare: [0, 0.04]}
  empty: 0.02
)";

StartingPoint startingPoint(std::string name, std::string title, std::vector<ConfigChange> changes) {
    for (ConfigChange& change : changes)
        change.first = "randomise/" + change.first;
    return {std::move(name), std::move(title), std::move(changes)};
}

} // namespace

const std::vector<StartingPoint>& startingPoints() {
    static const std::vector<StartingPoint> all{{"table", "A table top"},
                                                startingPoint("bin", "Bin picking",
                                                              {{"distractors/floating", "0"},
                                                               {"distractors/around", "0"},
                                                               {"scatter/container", "bin"},
                                                               {"scatter/piles", "1"},
                                                               {"scatter/count", "[8, 30]"},
                                                               {"scatter/spread", "0.5"},
                                                               {"distractors/count", "[0, 5]"},
                                                               {"distractors/litter", "[0, 1]"},
                                                               {"viewpoint/elevation", "[60deg, 90deg]"},
                                                               {"viewpoint/roll", "[-180deg, 180deg]"},
                                                               {"viewpoint/wander", "6deg"}}),
                                                startingPoint("shelf", "A shelf",
                                                              {{"distractors/floating", "0"},
                                                               {"distractors/around", "0"},
                                                               {"scatter/container", "shelf"},
                                                               {"scatter/pose", "upright"},
                                                               {"scatter/piles", "0"},
                                                               {"scatter/airborne", "0"},
                                                               {"scatter/count", "[4, 10]"},
                                                               {"distractors/count", "[4, 16]"},
                                                               {"viewpoint/elevation", "[3deg, 25deg]"},
                                                               {"viewpoint/azimuth", "[162deg, 198deg]"},
                                                               {"viewpoint/roll", "[-8deg, 8deg]"}}),
                                                startingPoint("conveyor", "A conveyor, from above",
                                                              {{"distractors/floating", "0"},
                                                               {"distractors/around", "[0, 10]"},
                                                               {"scatter/pose", "resting"},
                                                               {"scatter/piles", "0"},
                                                               {"scatter/airborne", "0"},
                                                               {"scatter/count", "[3, 14]"},
                                                               {"scatter/spread", "0.9"},
                                                               {"distractors/count", "[0, 8]"},
                                                               {"distractors/litter", "[0, 2]"},
                                                               {"textures/prints", "0.2"},
                                                               {"room", "false"},
                                                               {"viewpoint/elevation", "[70deg, 90deg]"},
                                                               {"viewpoint/roll", "[-180deg, 180deg]"},
                                                               {"response/blur", "[0.3, 2]"}}),
                                                startingPoint("mobile", "A mobile robot",
                                                              {{"distractors/floating", "[0, 10]"},
                                                               {"scatter/piles", "0"},
                                                               {"scatter/airborne", "0"},
                                                               {"scatter/spread", "1.3"},
                                                               {"viewpoint/object_size", "[0.04, 0.25]"},
                                                               {"viewpoint/elevation", "[3deg, 35deg]"},
                                                               {"viewpoint/roll", "[-6deg, 6deg]"},
                                                               {"response/blur", "[0.3, 2]"}}),
                                                startingPoint("aerial", "A view from the air",
                                                              {{"distractors/floating", "[0, 10]"},
                                                               {"scatter/pose", "upright"},
                                                               {"scatter/piles", "0"},
                                                               {"scatter/airborne", "0"},
                                                               {"scatter/spread", "2"},
                                                               {"distractors/count", "[20, 60]"},
                                                               {"textures/prints", "0.25"},
                                                               {"room", "false"},
                                                               {"viewpoint/object_size", "[0.025, 0.1]"},
                                                               {"viewpoint/elevation", "[50deg, 90deg]"},
                                                               {"viewpoint/roll", "[-180deg, 180deg]"},
                                                               {"lights/count", "1"},
                                                               {"lights/intensity", "[0.4, 1.5]"}})};
    return all;
}

DatasetConfig defaultDatasetConfig(const std::string& scene) {
    DatasetConfig config({}, Yaml::parseValue(std::string(tableTop), "the configuration"));
    const auto found = std::ranges::find(startingPoints(), scene, &StartingPoint::name);
    if (found == startingPoints().end())
        throw Failure({}, "value-invalid", "there is no starting point " + inQuotes(scene));
    for (const ConfigChange& change : found->changes)
        config.change(change);
    return config;
}

std::vector<ConfigChange> changesForSite(const fs::path& photos) {
    constexpr size_t mostPhotos = 32;
    const Photos all(photos, {photos.string()});
    const size_t count = std::min(all.files().size(), mostPhotos);
    Diagnostics unreadable; // the next photo stands in
    std::vector<float> means(count);
    for (size_t i = 0; i < count; ++i) {
        const auto photo = all.at(i * all.files().size() / count, unreadable);
        const Image<Texture::Texel>& small = photo->levelWithin(64);
        for (const Texture::Texel texel : small.pixels())
            means[i] += luminanceOf(SrgbTables::get().decodeTexel(texel)) / static_cast<float>(small.size());
    }
    const auto [darkest, brightest] = std::ranges::minmax(means);
    // The random exposure is added to the automatic one, so it is narrowed.
    return {
        {"randomise/noise/exposure", "[-0.2, 0.2]"},
        {"randomise/response/brightness", fmt::format("[{:.3f}, {:.3f}]", std::clamp(darkest, 0.002F, 0.9F),
                                                      std::clamp(brightest, 0.002F, 0.9F))}};
}

} // namespace rigsight
