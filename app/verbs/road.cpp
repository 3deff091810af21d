// `rigsight road`: edits or describes a road file, or builds it into a world with ground truth.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"
#include "core/analysis/figures.h"
#include "core/api/api.h"
#include "core/base/text.h"
#include "core/edits/project/motion_edits.h"
#include "core/edits/road/road_edits.h"
#include "core/io/road/road_folder.h"
#include "core/io/road/road_json.h"
#include "core/model/recording/dataset_config.h"
#include "core/roads/road_reader.h"
#include "core/text/diff.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr uint64_t noSection = UINT64_MAX;

TextTable sectionTableOf(const Road& road, uint64_t only) {
    TextTable table{
        fmt::format("{}: {:.2f} m, {}", road.name, road.length(), road.closed ? "a closed loop" : "open"),
        {"Section", "Type", "From", "Length", "Holds"}};
    std::vector<std::vector<std::string>> holds(road.sections.size());
    for (const RoadObject& object : road.objects)
        if (std::ranges::count(holds[object.section], object.type->name()) == 0)
            holds[object.section].push_back(object.type->name());
    for (size_t i = 0; i < road.sections.size(); ++i)
        if (const RoadSection& section = road.sections[i]; only == noSection || only == i)
            table.rows.push_back({std::to_string(i), section.type, cellOf(section.from, 2, " m"),
                                  cellOf(section.middle.length(), 2, " m"), join(holds[i], ", ")});
    return table;
}

class RoadVerb {
public:
    explicit RoadVerb(const CommandLine& line) {
        std::vector<Option> options = model_.around(
            {{"--out", "DIR", &folder_,
              "Write world.sdf, groundtruth.json and the tiles that are not there yet"},
             targetOption(target_),
             {"--section", "N", WholeNumber{&section_, 0, 1'000'000},
              "Tell only of this one, counted from 0"},
             {"--json", "", &json_, "Print the ground truth or, with --out alone, what was written"},
             {"--random", "SEED", &seed_, "Make it a random road, and the file if there is none"},
             {"--add", "[PATH=]YAML", &additions_,
              "Add a section, as in '{type: straight}', or to a list, as in 2/signs='{kind: stop, at: "
              "1}'; repeatable"},
             {"--set", "PATH=YAML", &settings_, "As in 2/radius=1.5 or close_loop=true; repeatable"},
             {"--move", "PATH=N", &moves_,
              "Move a section or an object to another place in its list; repeatable"},
             {"--remove", "PATH", &removals_,
              "A section, an object or a key, as in 2 or 2/signs/0; repeatable"},
             {"--drive", "KEY=VALUE", &drive_,
              "Have the robot FILE drive its --world, as in speed=1 or weave=5cm; repeatable. No value "
              "removes the key"},
             {"--dry-run", "", &dryRun_, "Print the diff of those edits and write nothing"}});
        options.front().help = "A road file; or a project or a robot whose world is one";
        line.parse("rigsight road circuit.road.yaml --out circuit", options);
    }

    ExitStatus run() const {
        const std::vector<RoadChange> all = changes();
        const bool edits = !all.empty() || !drive_.empty();
        if (dryRun_ && (!edits || json_ || !folder_.empty()))
            throw UsageError{"--dry-run goes with an edit, and not with --out or --json"};
        const std::shared_ptr<const Road> road = edits || !isRoadFile(model_.file()) ? edited(all) : read();
        if (section_ != noSection && section_ >= road->sections.size())
            throw Failure({road->where.file}, "section-unknown",
                          fmt::format("there is no section {}; they run from 0 to {}", section_,
                                      road->sections.size() - 1));
        if (!folder_.empty())
            build(*road);
        if (section_ == noSection && (!folder_.empty() || (edits && !json_)))
            return Done;
        if (json_)
            fmt::print("{}\n",
                       textOf(section_ == noSection ? groundTruthOf(*road) : groundTruthOf(*road, section_)));
        else
            fmt::print("{}", plainTextOf({sectionTableOf(*road, section_)}));
        return Done;
    }

private:
    std::vector<RoadChange> changes() const {
        using enum RoadChange::Kind;
        std::vector<RoadChange> all;
        if (!seed_.empty())
            all.push_back({Set, {"random", "seed"}, seed_});
        for (const std::string& addition : additions_) {
            const auto [path, value] = addition.starts_with('{')
                                           ? std::pair<std::string, std::string>("sections", addition)
                                           : splitAssignment(addition, "{type: …} or PATH={…}");
            all.push_back({Add, roadPathOf(path), value});
        }
        for (const auto& [kind, list] : {std::pair{Set, &settings_}, {Move, &moves_}})
            for (const std::string& text : *list) {
                const auto [path, value] = splitAssignment(text, "PATH=VALUE");
                if (value.empty() ||
                    (kind == Move && value.find_first_not_of("0123456789") != std::string::npos))
                    throw UsageError{inQuotes(text) + (kind == Move
                                                           ? " needs a place in the list, counted from 0"
                                                           : " needs a value; --remove takes a key away")};
                all.push_back({kind, roadPathOf(path), value});
            }
        std::ranges::transform(removals_, std::back_inserter(all),
                               [](const std::string& path) { return RoadChange{Remove, roadPathOf(path)}; });
        return all;
    }

    std::shared_ptr<const Road> edited(const std::vector<RoadChange>& changes) const {
        SourceSet sources;
        if (!seed_.empty() && isRoadFile(model_.file()) && !isFile(model_.file()))
            sources.replaceText(sources.create(model_.file(), {}), newRoadText());
        // A road file is edited before it is validated, so that an edit can repair an invalid road.
        const bool alone = isRoadFile(model_.file());
        if (alone)
            applyEdit(sources, changeRoad(sources, sources.open(model_.file()), changes));
        Document document(model_.file(), model_.readOptions(), nullptr, std::move(sources));
        if (!alone)
            document.apply(changeRoad(document, changes));
        std::vector<std::pair<std::string, std::optional<std::string>>> drive;
        for (const std::string& text : drive_) {
            const auto [key, value] = splitAssignment(text, "KEY=VALUE");
            drive.emplace_back(key, value.empty() ? std::nullopt : std::optional(yamlWord(value)));
        }
        Diagnostics told = editModel(document, [&](const Document& now, EditConsent) {
            return drive.empty() ? Edit() : changeDrive(now, drive);
        });
        if (!changes.empty() && !document.isModified())
            told.note({model_.file()}, "edit-remark", "that changes nothing in the file");
        report(told);
        if (dryRun_)
            fmt::print("{}", unsavedChanges(document.sources()));
        else
            document.save();
        return document.world().road;
    }

    /// Reads the road file alone, without building its world.
    std::shared_ptr<const Road> read() const {
        SourceSet sources;
        Diagnostics problems;
        auto road = std::make_shared<const Road>(
            readRoad(sources.file(sources.open(model_.file())).text(), model_.file(), problems));
        report(problems);
        return road;
    }

    void build(const Road& road) const {
        const RoadFolder written =
            writeRoadFolder(road, *findTarget(target_.empty() ? "harmonic" : target_), folder_);
        const Json summary{{"world", fs::path(folder_) / "world.sdf"},
                           {"sections", road.sections.size()},
                           {"length", jsonNumber(road.length())},
                           {"tiles", road.tiles.size()},
                           {"painted", written.painted},
                           {"cached", written.kept},
                           {"removed", written.removed}};
        if (!json_)
            fmt::print("{}: {:.2f} m in {}, on {}; {} painted, {} kept\n",
                       summary["world"].get<std::string>(), road.length(),
                       counted(road.sections.size(), "section"), counted(road.tiles.size(), "tile"),
                       counted(written.painted, "picture"), written.kept);
        else if (section_ == noSection)
            fmt::print("{}\n", textOf(summary, 2));
    }

    ModelArguments model_;
    std::string folder_, target_, seed_;
    std::vector<std::string> additions_, settings_, moves_, removals_, drive_;
    uint64_t section_ = noSection;
    bool json_ = false, dryRun_ = false;
};

} // namespace

ExitStatus roadVerb(const CommandLine& line) {
    return RoadVerb(line).run();
}

} // namespace rigsight
