#include "core/edits/road/road_edits.h"

#include "core/base/installation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/document.h"
#include "core/edits/draft/file_copies.h"
#include "core/edits/project/motion_edits.h"
#include "core/edits/project/project_text.h"
#include "core/io/project/project_reader.h"
#include "core/resources/installed.h"
#include "core/roads/road_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

FileId roadFileOf(const Document& document) {
    if (!document.world().road)
        throw Failure({document.file().string()}, "format-unknown",
                      "this is not a road file, and its world is not one");
    return document.sources().idOf(document.world().road->where.file);
}

class RoadText {
public:
    RoadText(std::string text, std::string file) : text_(std::move(text)), file_(std::move(file)) {}

    const std::string& text() const { return text_; }

    void apply(const RoadChange& change) {
        using enum RoadChange::Kind;
        YamlPath path = change.path;
        const auto isUnder = [&](const char* key) { return path.front() == YamlPath::value_type(key); };
        if (isUnder("sections") && root()["random"])
            writeOutSections();
        if (change.kind == Set || change.kind == Add)
            Yaml::parseValue(change.value, "the value");
        if (change.kind == Set)
            set(path, change.value);
        else if (change.kind == Remove)
            remove(path);
        else if (change.kind == Add)
            add(path, change.value);
        else
            move(path, static_cast<size_t>(parseNumber(change.value).value_or(0)));
        if (isUnder("random") && change.kind == Set && !root()["random"]["seed"])
            set({"random", "seed"}, "1");
        if (isUnder("random") && root()["random"] && root()["sections"])
            remove({"sections"});
    }

private:
    Yaml root() const { return Yaml::parse(text_, file_, roadVersion); }

    /// Returns the value at `path`. A missing key gives an absent value, and an index out of range throws
    /// Failure.
    Yaml at(const YamlPath& path) const {
        Yaml value = root();
        for (const auto& step : path) {
            const size_t* place = std::get_if<size_t>(&step);
            const std::vector<Yaml> items = place ? value.items() : std::vector<Yaml>();
            if (place && *place >= items.size())
                value.refuse(
                    fmt::format("has no number {}; it has {}, counted from 0", *place, items.size()));
            value = place ? items[*place] : value[std::get<std::string>(step)];
        }
        return value;
    }
    static YamlPath holderOf(const YamlPath& path) { return {path.begin(), path.end() - 1}; }

    void writeOutSections() {
        std::string list;
        for (const Yaml& section : sectionsOf(roadEntryOf(text_, file_)))
            list += "\n- " + flowTextOf(section);
        text_ =
            editYaml(editYaml(text_, {"sections"}, YamlChange::Set, list), {"random"}, YamlChange::Remove);
    }

    void set(const YamlPath& path, const std::string& value) {
        at(path);
        if (const auto* key = std::get_if<std::string>(&path.back()); key && !at(holderOf(path)))
            set(holderOf(path), "{" + *key + ": " + value + "}");
        else
            text_ = editYaml(text_, path, YamlChange::Set, value);
    }

    /// Removes the value at `path`, and any list or map that this would leave empty.
    void remove(const YamlPath& path) {
        if (!at(path))
            return;
        const Yaml holder = at(holderOf(path));
        if (path.size() > 1 && (holder.isList() ? holder.items().size() : holder.entries().size()) == 1)
            remove(holderOf(path));
        else
            text_ = editYaml(text_, path, YamlChange::Remove);
    }

    void add(YamlPath path, const std::string& value) {
        if (std::holds_alternative<std::string>(path.back()))
            path.emplace_back(at(path).items().size());
        const size_t count = at(holderOf(path)).items().size();
        if (std::get<size_t>(path.back()) > count)
            at(path);
        if (count == 0)
            set(holderOf(path), "[" + value + "]");
        else
            text_ = editYaml(text_, path, YamlChange::Insert, value);
    }

    void move(YamlPath path, size_t to) {
        const Yaml item = at(path);
        if (!std::holds_alternative<size_t>(path.back()))
            item.refuse("is not in a list, so it cannot be moved");
        YamlPath other = path;
        other.back() = to;
        at(other);
        text_ = moveInYaml(text_, path, to);
    }

    std::string text_, file_;
};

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

RoadEntry roadEntryIn(const Document& document) {
    const SourceFile& file = document.sources().file(roadFileOf(document));
    return roadEntryOf(file.text(), file.path());
}

YamlPath roadPathOf(std::string_view path) {
    YamlPath steps;
    for (const std::string_view step : split(path, '/')) {
        const bool isPlace = !step.empty() && step.size() < 10 &&
                             step.find_first_not_of("0123456789") == std::string_view::npos;
        if (isPlace && steps.empty())
            steps.emplace_back("sections");
        if (isPlace)
            steps.emplace_back(std::stoul(std::string(step)));
        else
            steps.emplace_back(std::string(step));
    }
    return steps;
}

Edit changeRoad(const Document& document, const std::vector<RoadChange>& changes) {
    return changeRoad(document.sources(), roadFileOf(document), changes);
}

Edit changeRoad(const SourceSet& sources, FileId id, const std::vector<RoadChange>& changes) {
    const SourceFile& file = sources.file(id);
    if (isInstalled(file.path()))
        throw Failure({file.path().string()}, "edit-ineffective",
                      "this road is installed, and Rigsight never changes such files; edit a copy");
    RoadText road(file.text(), file.path());
    for (const RoadChange& change : changes)
        road.apply(change);
    Diagnostics unused;
    readRoad(road.text(), file.path(), unused);
    Edit edit{"Change the road"};
    if (road.text() != file.text())
        edit.splices = {minimalSplice(sources, id, road.text())};
    return edit;
}

std::string newRoadText() {
    return fmt::format("version: {}\nsections:\n  - {{type: straight, length: 2}}\n", roadVersion);
}

Edit changeDrive(const Document& document,
                 const std::vector<std::pair<std::string, std::optional<std::string>>>& changes) {
    const World& world = document.world();
    if (!world.road || isRoadFile(document.sources().file(document.mainFile()).path()))
        throw Failure({document.file().string()}, "edit-ineffective",
                      "only a robot whose world is a road file can drive");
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
