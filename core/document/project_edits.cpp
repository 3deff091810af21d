#include "core/document/project_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/document.h"
#include "core/formats/project_reader.h"
#include "core/source/element.h"
#include "core/source/yaml_edits.h"

#include "core/roads/road_reader.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr double sameInstant = 5e-4; ///< In seconds.

std::string yamlListOf(std::span<const double> numbers) {
    return "[" + replaceAll(formatNumbers(numbers, 7), " ", ", ") + "]";
}

std::string yamlPathOf(const fs::path& path, const fs::path& folder) {
    return yamlQuoted(canonicalPath(path).lexically_relative(canonicalPath(folder / ".")).string());
}

/// One that opens the model as it is open now.
std::string newProjectText(const Document& document, const fs::path& folder) {
    const ReadOptions options = optionsInForce(document);
    const auto pathOf = [&](const fs::path& path) { return yamlPathOf(path, folder); };
    std::string text = fmt::format("version: {}\nmodel: {}\n", projectVersion,
                                   pathOf(document.sources().file(document.mainFile()).path()));
    if (options.surroundings != ReadOptions::Surroundings::Stage)
        text += "world: " +
                (options.surroundings == ReadOptions::Surroundings::Nothing ? "none"
                                                                            : pathOf(options.worldFile)) +
                "\n";
    if (!options.macro.empty())
        text += "macro: " + yamlQuoted(options.macro) + "\n";
    const auto addAll = [&](const std::string& key, const auto& items, auto lineOf) {
        text += items.empty() ? "" : key + ":\n";
        for (const auto& item : items)
            text += "  " + lineOf(item) + "\n";
    };
    addAll("paths", options.searchPaths, [&](const fs::path& path) { return "- " + pathOf(path); });
    addAll("folders", options.folders,
           [&](const auto& entry) { return yamlQuoted(entry.first) + ": " + pathOf(entry.second); });
    addAll("arguments", options.arguments,
           [](const auto& entry) { return yamlQuoted(entry.first) + ": " + yamlQuoted(entry.second); });
    return text;
}

/// `change` is given the project's text and its tree.
Edit editProject(const Document& document, std::string label,
                 const std::function<std::string(const std::string&, const Yaml&)>& change) {
    SourceSet sources = document.sources();
    Edit edit{std::move(label)};
    fs::path file = document.entryFile();
    std::string text = isProjectFile(file) ? sources.file(sources.idOf(file)).text() : "";
    if (text.empty()) {
        file = freeProjectPathFor(sources.file(document.mainFile()).path());
        if (sources.idOf(file) == noFile)
            sources.create(file, {});
        text = newProjectText(document, file.parent_path());
        edit.remarks.push_back("this is kept in a new project file, " + file.filename().string());
    }
    const Splice splice =
        spliceTowards(sources, sources.idOf(file), change(text, Yaml::parse(text, file, projectVersion)));
    if (splice.span.range.size() + splice.text.size() > 0)
        edit.splices = {splice};
    edit.laterFiles = std::make_shared<const SourceSet>(std::move(sources));
    return edit;
}

/// Without the list or map itself, once that is empty.
std::string withoutEntry(const std::string& text, YamlPath path, size_t entries) {
    if (entries == 1)
        path.pop_back();
    return editYaml(text, path, YamlChange::Remove);
}

size_t placeOfDrive(const std::vector<Yaml>& motion) {
    return std::ranges::find_if(motion, [](const Yaml& entry) { return static_cast<bool>(entry["drive"]); }) -
           motion.begin();
}

/// At one metre a second for each unit of the road's scale, unless it drives already.
std::string withDrive(const std::string& text, const Yaml& root, const Road& road) {
    const std::vector<Yaml> motion = root["motion"].items();
    const std::string entry = "drive: {speed: " + formatNumber(road.scale) + "}";
    if (placeOfDrive(motion) < motion.size())
        return text;
    return motion.empty() ? editYaml(text, {"motion"}, YamlChange::Set, "\n- " + entry)
                          : editYaml(text, {"motion", motion.size()}, YamlChange::Insert, entry);
}

/// Sets or removes the value at a path of maps, making those that are missing.
std::string withValueAt(const std::string& text, const std::string& path,
                        const std::optional<std::string>& value) {
    const std::vector<std::string_view> keys = split(path, '/');
    Yaml holder = Yaml::parse(text, "", projectVersion);
    YamlPath reached{std::string(keys[0])};
    for (; reached.size() < keys.size(); reached.emplace_back(std::string(keys[reached.size()]))) {
        const Yaml next = holder[std::get<std::string>(reached.back())];
        if (!next.isMap() || next.entries().empty())
            break;
        holder = next;
    }
    const auto entries = holder.entries();
    if (!value) {
        if (reached.size() < keys.size() ||
            std::ranges::none_of(entries, [&](const auto& entry) { return entry.first == keys.back(); }))
            return text;
        if (entries.size() > 1)
            return editYaml(text, reached, YamlChange::Remove);
        reached.pop_back(); // a randomiser with no keys left stays on
        return reached.size() == 1 ? editYaml(text, reached, YamlChange::Remove)
                                   : editYaml(text, reached, YamlChange::Set, "true");
    }
    std::string nested = *value;
    for (size_t i = keys.size(); i-- > reached.size();)
        nested = fmt::format("\n{}:{}{}", keys[i], nested.starts_with('\n') ? "" : " ",
                             replaceAll(nested, "\n", "\n  "));
    return editYaml(text, reached, YamlChange::Set, nested);
}

} // namespace

fs::path freeProjectPathFor(const fs::path& model) {
    const std::string name = model.filename();
    const std::string stem = name.substr(0, name.find('.', 1));
    fs::path file = model.parent_path() / (stem + std::string(projectEnding));
    for (int number = 2; isFile(file); ++number)
        file = model.parent_path() / fmt::format("{}_{}{}", stem, number, projectEnding);
    return file;
}

std::string projectTextFor(const SourceFile& project, const fs::path& model) {
    std::string text = project.text();
    const Yaml root = Yaml::parse(text, project.path(), projectVersion);
    const auto rebase = [&](const YamlPath& at, const Yaml& path) {
        if (fs::path(path.text()).is_relative())
            text = editYaml(text, at, YamlChange::Set,
                            yamlPathOf(project.path().parent_path() / path.text(), model.parent_path()));
    };
    if (root["model"] && root["world"].text("none") != "none")
        rebase({"world"}, root["world"]);
    for (size_t i = 0; const Yaml& path : root["paths"].items())
        rebase({"paths", i++}, path);
    for (const auto& [name, path] : root["folders"].entries())
        rebase({"folders", name}, path);
    if (const Yaml model = root["detect"]["model"]; model.isMap() && model["file"])
        rebase({"detect", "model", "file"}, model["file"]);
    for (const std::string name : {"textures", "backdrops"})
        if (const Yaml section = root["randomise"][name]; section.isMap() && section["folder"])
            rebase({"randomise", name, "folder"}, section["folder"]);
    return editYaml(text, {root["model"] ? "model" : "world"}, YamlChange::Set,
                    yamlQuoted(model.filename().string()));
}

ReadOptions optionsInForce(const Document& document) {
    SourceSet sources = document.sources();
    return isProjectFile(document.entryFile())
               ? Project(sources, document.entryFile()).optionsUnder(document.options())
               : document.options();
}

Edit keepOptionsInProject(const Document& document) {
    const std::string wanted = newProjectText(document, document.entryFile().parent_path());
    return editProject(document, "Keep arguments", [&](std::string text, const Yaml& root) {
        for (const std::string key : {"world", "macro", "paths", "folders", "arguments"}) {
            const size_t at = wanted.find("\n" + key + ":");
            if (at == std::string::npos || (key == "world" && !root["model"]))
                continue;
            const size_t start = at + key.size() + 2;
            size_t end = wanted.find('\n', start);
            while (wanted[end + 1] == ' ')
                end = wanted.find('\n', end + 1);
            const std::string value = replaceAll(wanted.substr(start, end - start), "\n  ", "\n");
            text = editYaml(text, {key}, YamlChange::Set, value.substr(value.starts_with(' ') ? 1 : 0));
        }
        return text;
    });
}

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
                           isLoneModel(world, indexOf(world, modelOrJoint));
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

bool isLoneModel(const World& world, int model) {
    const Model& own = world.models[model];
    return own.element && own.parent == none && !world.trees[own.tree].include &&
           !world.trees[own.tree].root->child("world");
}

Edit placeLoneModel(const Document& document, const Pose& worldFromModel) {
    return editProject(document, "Move model", [&](const std::string& text, const Yaml&) {
        return editYaml(text, {"placement"}, YamlChange::Set, yamlListOf(xyzRpyOf(worldFromModel)));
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

Recipe recipeOf(const Document& document) {
    return document.world().recipe
               ? *document.world().recipe
               : Recipe(document.sources().file(document.mainFile()).path().parent_path());
}

Edit changeRecipe(const Document& document, const std::vector<RecipeChange>& changes) {
    const Recipe before = recipeOf(document);
    Recipe after = before;
    for (const RecipeChange& change : changes)
        after.change(change);
    const std::vector<RecipeChange> differences = changesBetween(before, after);
    if (differences.empty())
        return {};
    return editProject(
        document, differences.front().first.starts_with("detect") ? "Set up detection" : "Set up recording",
        [&](std::string text, const Yaml&) {
            for (const auto& [path, value] : differences)
                text = withValueAt(text, path, value);
            return text;
        });
}

Edit nameClass(const Document& document, ClassId label, const std::string& name) {
    if (name.empty() && !document.world().classNames.contains(label))
        return {};
    return editProject(document, "Name class", [&](const std::string& text, const Yaml& root) {
        const std::string key = std::to_string(label);
        const size_t count = root["classes"].entries().size();
        if (name.empty())
            return withoutEntry(text, {"classes", key}, count);
        return count == 0 ? editYaml(text, {"classes"}, YamlChange::Set, "\n" + key + ": " + yamlQuoted(name))
                          : editYaml(text, {"classes", key}, YamlChange::Set, yamlQuoted(name));
    });
}

} // namespace rigsight
