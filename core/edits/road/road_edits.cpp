#include "core/edits/road/road_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/document.h"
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

} // namespace rigsight
