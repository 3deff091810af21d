#include "core/edits/project/motion_edits.h"

#include "core/base/installation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/document.h"
#include "core/edits/draft/file_copies.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/project/project_text.h"
#include "core/io/project/project_reader.h"
#include "core/roads/road_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr double sameInstant = 5e-4; ///< Keyframe times this close, in seconds, count as equal.

size_t placeOfDrive(const std::vector<Yaml>& motion) {
    return std::ranges::find_if(motion, [](const Yaml& entry) { return static_cast<bool>(entry["drive"]); }) -
           motion.begin();
}

/// Adds a `drive` entry unless there is one. Its speed is 1 m/s times the road's scale.
std::string withDrive(const std::string& text, const Yaml& root, const Road& road) {
    const std::vector<Yaml> motion = root["motion"].items();
    const std::string entry = "drive: {speed: " + formatNumber(road.scale) + "}";
    if (placeOfDrive(motion) < motion.size())
        return text;
    return motion.empty() ? editYaml(text, {"motion"}, YamlChange::Set, "\n- " + entry)
                          : editYaml(text, {"motion", motion.size()}, YamlChange::Insert, entry);
}

} // namespace

std::vector<double> keyframeTimes(const World& world, const Entity& entity) {
    std::vector<double> times;
    const auto take = [&](const auto& keyframes) {
        for (const auto& key : keyframes.keys)
            times.push_back(key.time);
    };
    const int index = indexOf(world, entity);
    if (entity.kind == Entity::Kind::Joint && world.motion.joints.contains(index))
        take(world.motion.joints.at(index));
    if (entity.kind == Entity::Kind::Model && world.motion.models.contains(index))
        if (const auto* keyframes = std::get_if<Keyframes<Pose>>(&world.motion.models.at(index).path))
            take(*keyframes);
    return times;
}

Edit setKeyframe(const Document& document, const Entity& modelOrJoint, double time,
                 const std::vector<double>& value) {
    const World& world = document.world();
    const std::string noun(nounFor(modelOrJoint.kind));
    const std::vector<double> times = keyframeTimes(world, modelOrJoint);
    const auto place =
        static_cast<size_t>(std::ranges::lower_bound(times, time - sameInstant) - times.begin());
    const bool exists = place < times.size() && times[place] <= time + sameInstant;
    if (value.empty() && !exists)
        throw Failure({document.file().string()}, "edit-ineffective",
                      fmt::format("the {} {} has no keyframe at {} s", noun, inQuotes(modelOrJoint.id),
                                  formatNumber(time, 6)));
    const std::string key = fmt::format("{{time: {}, {}}}", formatNumber(std::round(time * 1e4) / 1e4),
                                        value.size() == 1 ? "position: " + formatNumber(value[0], 7)
                                                          : "pose: " + yamlListOf(value));
    return editProject(
        document, value.empty() ? "Remove keyframe" : "Set keyframe",
        [&](const std::string& text, const Yaml& root) {
            const std::vector<Yaml> entries = root["motion"].items();
            const auto found = std::ranges::find_if(entries, [&](const Yaml& entry) {
                if (entry["drive"] && !entry["model"])
                    return modelOrJoint.kind == Entity::Kind::Model &&
                           isStandaloneModel(world, indexOf(world, modelOrJoint));
                return entry[noun] &&
                       entityNamed(world, modelOrJoint.kind, entry[noun].text(), "") == modelOrJoint;
            });
            const auto index = static_cast<size_t>(found - entries.begin());
            const std::string entry = fmt::format("{}: {}\ninterpolation: smooth\nkeyframes:\n  - {}", noun,
                                                  yamlQuoted(modelOrJoint.id), key);
            if (entries.empty())
                return editYaml(text, {"motion"}, YamlChange::Set, "\n- " + replaceAll(entry, "\n", "\n  "));
            if (found == entries.end())
                return editYaml(text, {"motion", index}, YamlChange::Insert, entry);
            if ((*found)["orbit"] || (*found)["waypoints"] || (*found)["drive"])
                throw Failure(found->where(), "edit-ineffective",
                              fmt::format("the model {} follows this path, so it takes no keyframes",
                                          inQuotes(modelOrJoint.id)));
            if (times.empty())
                return editYaml(text, {"motion", index, "keyframes"}, YamlChange::Set, "\n- " + key);
            if (!value.empty())
                return editYaml(text, {"motion", index, "keyframes", place},
                                exists ? YamlChange::Set : YamlChange::Insert, key);
            return times.size() > 1
                       ? editYaml(text, {"motion", index, "keyframes", place}, YamlChange::Remove)
                       : withoutEntry(text, {"motion", index}, entries.size());
        });
}

Edit changeDrive(const Document& document,
                 const std::vector<std::pair<std::string, std::optional<std::string>>>& changes) {
    const World& world = document.world();
    if (!world.road || isRoadFile(document.sources().file(document.mainFile()).path()))
        throw Failure({document.file().string()}, "edit-ineffective",
                      "driving takes a robot whose world is a road file");
    return editProject(document, "Drive the lane", [&](std::string text, const Yaml& root) {
        const std::vector<Yaml> motion = root["motion"].items();
        const size_t place = placeOfDrive(motion);
        if (std::ranges::any_of(changes,
                                [](const auto& change) { return change.first == "speed" && !change.second; }))
            return place < motion.size() ? withoutEntry(text, {"motion", place}, motion.size()) : text;
        text = withDrive(text, root, *world.road);
        if (root["model"] && !document.options().worldFile.empty())
            text = editYaml(text, {"world"}, YamlChange::Set,
                            yamlPathOf(world.road->where.file, document.entryFile().parent_path()));
        for (const auto& [key, value] : changes)
            if (value || Yaml::parse(text, "", projectVersion)["motion"].items()[place]["drive"][key])
                text = editYaml(text, {"motion", place, "drive", key},
                                value ? YamlChange::Set : YamlChange::Remove, value.value_or(""));
        return text;
    });
}

Yaml driveIn(const Document& document) {
    const SourceSet& sources = document.sources();
    const fs::path file = document.entryFile();
    const std::vector<Yaml> motion =
        isProjectFile(file)
            ? Yaml::parse(sources.file(sources.idOf(file)).text(), file, projectVersion)["motion"].items()
            : std::vector<Yaml>();
    return placeOfDrive(motion) < motion.size() ? motion[placeOfDrive(motion)]["drive"]
                                                : Yaml::parseValue("", "drive");
}

Edit putRobotOnRoad(const Document& document, const fs::path& robot) {
    const fs::path road = document.world().road->where.file;
    return editProject(document, "Put a robot on the road", [&](std::string text, const Yaml& root) {
        const fs::path folder = fs::path(root.where().file).parent_path();
        text = editYaml(text, {"model"}, YamlChange::Set, yamlPathOf(robot, folder));
        return withDrive(editYaml(text, {"world"}, YamlChange::Set, yamlPathOf(road, folder)), root,
                         *document.world().road);
    });
}

Edit putSampleCarOnRoad(const Document& document) {
    const fs::path car = bundledModels() / "roads/car.sdf";
    const fs::path copy =
        pathForCopy(document.sources(), car, fs::path(document.world().road->where.file).parent_path());
    Edit edit = putRobotOnRoad(document, copy);
    SourceSet sources = *edit.laterFiles;
    if (sources.idOf(copy) == noFile)
        sources.create(copy, {});
    edit.splices.push_back(minimalSplice(sources, sources.idOf(copy), readFile(car)));
    edit.laterFiles = std::make_shared<const SourceSet>(std::move(sources));
    edit.remarks.push_back("the car is a copy, " + copy.filename().string());
    return edit;
}

} // namespace rigsight
