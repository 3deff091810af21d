#include "core/edits/draft/project_names.h"

#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/io/project/project_reader.h"
#include "core/model/class_names.h"
#include "core/model/recording/dataset_config.h"
#include "core/text/yaml/yaml_edits.h"

namespace rigsight {
namespace {

/// The kind used for class names, since a class is not an entity of the world.
constexpr Entity::Kind classKind = Entity::Kind::Nothing;

/// A project setting that holds a name. In `path`, `*` matches each item of a list, or a single value written
/// in place of a list, and `?` matches each key of a map.
struct NamingSetting {
    std::string_view path;
    Entity::Kind kind;
};

std::span<const NamingSetting> namingSettings() {
    using enum Entity::Kind;
    static constexpr std::array settings{NamingSetting{"record/sensors/*", Sensor},
                                         NamingSetting{"record/rates/?", Sensor},
                                         NamingSetting{"randomise/viewpoint/target", Model},
                                         NamingSetting{"randomise/scatter/surface", Model},
                                         NamingSetting{"randomise/scatter/models/*", Model},
                                         NamingSetting{"randomise/scatter/weights/?", classKind},
                                         NamingSetting{"randomise/distractors/models/*", Model},
                                         NamingSetting{"randomise/colours/models/*", Model},
                                         NamingSetting{"randomise/textures/models/*", Model},
                                         NamingSetting{"randomise/backdrops/models/*", Model},
                                         NamingSetting{"randomise/joints/names/*", Joint},
                                         NamingSetting{"randomise/joints/ranges/?", Joint},
                                         NamingSetting{"detect/markers/frame", Link},
                                         NamingSetting{"detect/markers/frame", Model},
                                         NamingSetting{"detect/markers/frame", Sensor},
                                         NamingSetting{"detect/hot_spots/classes/*", classKind},
                                         NamingSetting{"detect/model/classes/*", classKind},
                                         NamingSetting{"motion/*/model", Model},
                                         NamingSetting{"motion/*/look_at", Model},
                                         NamingSetting{"motion/*/look_at/model", Model},
                                         NamingSetting{"motion/*/joint", Joint},
                                         NamingSetting{"motion/*/sensor", Sensor},
                                         NamingSetting{"motion/*/aim", Sensor}};
    return settings;
}

struct NameInProject {
    YamlPath path;
    Entity::Kind kind;
    std::string text;
    SourceLocation where;
    std::optional<Yaml> keyed; ///< The value under the name, if the name is a map's key.
};

void addNames(const Yaml& node, const YamlPath& at, std::span<const std::string_view> steps,
              Entity::Kind kind, std::vector<NameInProject>& names) {
    const auto below = [&](YamlPath::value_type step) {
        YamlPath path = at;
        path.push_back(std::move(step));
        return path;
    };
    if (steps.empty()) {
        if (node && !node.isMap() && !node.isList())
            names.push_back({at, kind, node.text(), node.where()});
    } else if (steps[0] == "*" && node.isList()) {
        for (size_t i = 0; const Yaml& item : node.items())
            addNames(item, below(i++), steps.subspan(1), kind, names);
    } else if (steps[0] == "*") {
        addNames(node, at, steps.subspan(1), kind, names);
    } else if (steps[0] == "?" && node.isMap()) {
        for (const auto& [key, value] : node.entries())
            names.push_back({below(key), kind, key, value.where(), value});
    } else if (node.isMap()) {
        addNames(node[std::string(steps[0])], below(std::string(steps[0])), steps.subspan(1), kind, names);
    }
}

std::vector<NameInProject> namesIn(const SourceFile& project) {
    const Yaml root = Yaml::parse(project.text(), project.path(), projectVersion);
    std::vector<NameInProject> names;
    for (const auto& [path, kind] : namingSettings())
        addNames(root, {}, split(path, '/'), kind, names);
    return names;
}

/// Resolves a name to an entity's id or a class's label. Returns an empty string if it names nothing.
std::string meaningOf(const World& world, Entity::Kind kind, const std::string& name) try {
    if (kind != classKind)
        return entityNamed(world, kind, name, "").id;
    for (const auto& [label, className] : classNamesOf(world))
        if (className == name)
            return std::to_string(label);
    return "";
} catch (const Failure&) {
    return "";
}

/// Returns the shortest name that resolves to `meaning`, an entity's id or a class's label.
std::string nameFor(const World& world, Entity::Kind kind, const std::string& meaning) {
    if (kind == classKind)
        return classNamesOf(world)[static_cast<ClassId>(std::stoul(meaning))];
    for (size_t mark = meaning.rfind("::"); mark != std::string::npos && mark > 0;
         mark = meaning.rfind("::", mark - 1))
        if (std::string name = meaning.substr(mark + 2); meaningOf(world, kind, name) == meaning)
            return name;
    return meaning;
}

std::string withName(const std::string& project, const NameInProject& old, const std::string& name) {
    if (!old.keyed)
        return editYaml(project, old.path, YamlChange::Set, yamlWord(name));
    std::vector<std::string> values;
    for (const Yaml& item : old.keyed->isList() ? old.keyed->items() : std::vector{*old.keyed})
        values.push_back(item.text());
    YamlPath path = old.path;
    path.back() = name;
    return editYaml(editYaml(project, path, YamlChange::Set,
                             old.keyed->isList() ? yamlList(values) : yamlWord(values[0])),
                    old.path, YamlChange::Remove);
}

FileId projectFileOf(const Document& document) {
    return isProjectFile(document.entryFile()) ? document.sources().idOf(document.entryFile()) : noFile;
}

} // namespace

void renameWithProject(Draft& draft, const std::vector<std::pair<Entity, std::string>>& newIds,
                       const std::function<void()>& rename) {
    const FileId project = projectFileOf(draft.original());
    if (project == noFile)
        return rename();
    const auto setText = [&](const std::string& text) {
        if (text != draft.sources().file(project).text())
            draft.splice({minimalSplice(draft.sources(), project, text)});
    };
    const std::shared_ptr<const World> before = draft.snapshot().world;
    const std::vector<NameInProject> names = namesIn(draft.sources().file(project));
    std::string text = draft.sources().file(project).text();

    // A `motion` entry that names a missing model is an error, so the section is removed during the rename.
    if (Yaml::parse(text, "", projectVersion)["motion"])
        setText(editYaml(text, {"motion"}, YamlChange::Remove));
    rename();
    for (const NameInProject& name : names) {
        std::string meaning = meaningOf(*before, name.kind, name.text);
        const auto renamed = std::ranges::find_if(newIds, [&](const auto& entry) {
            return (name.kind == entry.first.kind && meaning == entry.first.id) ||
                   meaning.starts_with(entry.first.id + "::");
        });
        if (renamed != newIds.end())
            meaning.replace(0, renamed->first.id.size(), renamed->second);
        if (!meaning.empty() && meaningOf(draft.world(), name.kind, name.text) != meaning)
            text = withName(text, name, nameFor(draft.world(), name.kind, meaning));
    }
    setText(text);
}

void checkProjectNames(const Document& before, const SourceSet& sources, const World& after) {
    const FileId project = projectFileOf(before);
    if (project == noFile)
        return;
    for (const NameInProject& name : namesIn(sources.file(project)))
        if (name.kind != classKind && meaningOf(after, name.kind, name.text).empty() &&
            !meaningOf(before.world(), name.kind, name.text).empty())
            throw Failure(name.where, "edit-ineffective",
                          "the project names the " + std::string(nounFor(name.kind)) + " " +
                              inQuotes(name.text) +
                              " here, and could no longer find it; change this line first");
}

} // namespace rigsight
