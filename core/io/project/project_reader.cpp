#include "core/io/project/project_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/io/project/motion_reader.h"
#include "core/model/recording/dataset_config.h"
#include "core/roads/road_reader.h"

#include "core/io/project/requirement_yaml.h"
#include "core/model/class_names.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

fs::path existingPath(const fs::path& folder, const Yaml& value, const SourceSet& unsaved = {}) {
    fs::path path = (folder / value.text()).lexically_normal();
    if (!unsaved.exists(path) && !isFolder(path))
        throw Failure(value.where(), "resource-not-found",
                      fmt::format("there is no {}; a path is measured from the project file's folder",
                                  inQuotes(path.string())));
    if (isProjectFile(path))
        value.refuse("must be a model or a world, not another project");
    return path;
}

KeypointsByClass readKeypoints(const Yaml& classes, const World& world) {
    const ClassNames known = classNamesOf(world);
    KeypointsByClass all;
    for (const auto& [className, points] : classes.entries()) {
        if (std::ranges::count(known, className, &ClassNames::value_type::second) == 0)
            points.refuse("is not the name of a class");
        for (const auto& [name, place] : points.entries()) {
            if (!place.isList())
                place.allowOnly({"link", "at"});
            const Yaml at = place.isList() ? place : place["at"];
            const std::string link = place.isList() ? "" : place.need("link").text();
            if (!link.empty() && std::ranges::count(world.links, link, &Link::name) == 0)
                place["link"].refuse("is " + inQuotes(link) + ", which is not the name of a link");
            all[className].push_back({name, link, at ? at.point() : Vec3::Zero()});
        }
    }
    return all;
}

} // namespace

bool isProjectFile(const fs::path& file) {
    const std::string extension = toLower(file.extension().string());
    return (extension == ".yaml" || extension == ".yml") && !isRoadFile(file);
}

Project::Project(SourceSet& sources, const fs::path& file)
    : folder_(file.parent_path()),
      root_(Yaml::parse(sources.file(sources.open(file)).text(), file.string(), projectVersion)) {
    if (root_["sections"] || root_["random"])
        throw Failure({file.string(), 1}, "format-unknown",
                      "this looks like a road, and the name of a road file must end in .road.yaml");
    root_.allowOnly({"version", "model", "world", "overlay", "paths", "folders", "arguments", "macro",
                     "placement", "classes", "motion", "record", "randomise", "render", "detect",
                     "requirements", "keypoints"});
    modelFile_ = existingPath(
        folder_, root_["model"] || !root_["world"] ? root_.need("model") : root_["world"], sources);
    if (root_["overlay"])
        overlay_ = existingPath(folder_, root_["overlay"], sources);
}

ReadOptions Project::optionsUnder(const ReadOptions& given) const {
    ReadOptions options = given;
    options.overlay = overlay_;
    for (const Yaml& path : root_["paths"].items())
        options.searchPaths.push_back((folder_ / path.text()).lexically_normal());
    for (const auto& [name, path] : root_["folders"].entries())
        options.folders.emplace(name, (folder_ / path.text()).lexically_normal());
    for (const auto& [name, value] : root_["arguments"].entries())
        options.arguments.emplace(name, value.text(""));
    if (options.macro.empty())
        options.macro = root_["macro"].text("");
    const Yaml world = root_["world"];
    if (given.surroundings != ReadOptions::Surroundings::Stage || !world || !root_["model"])
        return options;
    options.surroundings = ReadOptions::Surroundings::Nothing;
    if (world.text() != "none") {
        options.surroundings = ReadOptions::Surroundings::WorldFile;
        options.worldFile = existingPath(folder_, world);
    }
    return options;
}

void Project::applyTo(World& world, int ownModel, SourceSet& sources, Diagnostics& problems) const {
    if (const Yaml placement = root_["placement"]) {
        if (ownModel == none)
            placement.refuse(
                "places a standalone model, and this is a whole world; give a model one keyframe instead");
        world.motion.placements[ownModel] = placement.pose();
    }
    std::set<std::string> names;
    for (const auto& [label, name] : root_["classes"].entries()) {
        const double number = parseNumber(label).value_or(-1);
        if (number < 0 || number > std::numeric_limits<ClassId>::max() || number != std::floor(number))
            name.refuse("is not a label; labels are whole numbers from 0 to 65535");
        if (!names.insert(name.text()).second)
            name.refuse("has the name of another class, " + inQuotes(name.text()));
        world.classNames[static_cast<ClassId>(number)] = name.text();
    }
    readMotion(root_["motion"], world, ownModel, problems, [&](const Yaml& path) -> const SourceFile& {
        return sources.file(sources.open(existingPath(folder_, path, sources)));
    });
    std::vector<Requirement> requirements;
    for (const Yaml& entry : root_["requirements"].items())
        requirements.push_back(readRequirement(entry, folder_));
    if (!requirements.empty())
        world.requirements = std::make_shared<const std::vector<Requirement>>(std::move(requirements));
    if (root_["keypoints"])
        world.keypoints = std::make_shared<const KeypointsByClass>(readKeypoints(root_["keypoints"], world));
    world.datasetConfig = std::make_shared<const DatasetConfig>(folder_, root_);
}

} // namespace rigsight
