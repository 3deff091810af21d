#include "core/document/branches.h"

#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/resources/package_index.h"
#include "core/text/xml/element.h"
#include "core/xacro/xacro_inputs.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {
namespace {

constexpr size_t mostBranchReadings = 200;

/// A set of sensors and plugins, each identified by its name, its file and its byte offset.
using Parts = std::set<std::tuple<std::string, FileId, size_t>>;

Parts sensorsAndPluginsOf(const World& world) {
    Parts parts;
    for (const Sensor& sensor : world.sensors)
        parts.emplace(sensor.name + " " + sensor.type, sensor.written->span.file,
                      sensor.written->span.range.begin);
    for (const PluginSite& site : pluginSitesOf(world))
        parts.emplace("", site.element->span.file, site.element->span.range.begin);
    return parts;
}

class BranchSearch {
public:
    BranchSearch(const Document& document, SourceSet& sources)
        : document_(document),
          sources_(sources),
          own_(sensorsAndPluginsOf(document.world())),
          reached_(own_) {}

    std::vector<Branch> run() {
        std::set<Parts> seen{own_};
        std::set<Change> effective;
        for (const Change& change : possibleChanges()) {
            std::optional<Branch> branch = read({change});
            const Parts parts = branch ? sensorsAndPluginsOf(*branch->snapshot.world) : Parts();
            if (!branch || !std::ranges::includes(own_, parts))
                effective.insert(change);
            if (branch && effective.contains(change) && seen.insert(parts).second)
                keep(std::move(*branch), parts);
        }
        // A change with no effect on its own may have one within a branch. For example, a camera's flag may
        // matter only once a simulator is enabled.
        std::vector<Change> ineffective = possibleChanges();
        std::erase_if(ineffective, [&](const Change& change) { return effective.contains(change); });
        for (const Branch& first : std::vector(branches_)) {
            std::vector<Change> seconds = ineffective;
            std::erase_if(seconds, [&](const Change& change) {
                return first.changes.contains(change.first) ||
                       std::ranges::count(first.snapshot.world->needs.arguments, change.first,
                                          &XacroNeeds::Parameter::name) == 0;
            });
            bisect(first, seconds);
        }
        return std::move(branches_);
    }

private:
    using Change = std::pair<std::string, std::string>;

    std::vector<Change> possibleChanges() const {
        std::vector<Change> changes;
        for (const XacroInput& input : xacroInputsIn(sources_, document_.options().arguments))
            for (const std::string& value : input.alternatives)
                changes.emplace_back(input.name, value);
        return changes;
    }

    /// Reads the file with `changes`. Returns nullopt if that fails or `mostBranchReadings` is exceeded.
    std::optional<Branch> read(const InputValues& changes) {
        throwIfCancelled();
        if (++readings_ > mostBranchReadings)
            return std::nullopt;
        Branch branch{changes, document_.options()};
        branch.options.packageIndexes = packageIndexes_;
        for (const auto& [input, value] : changes)
            branch.options.arguments[input] = value;
        try {
            branch.snapshot = readSnapshot(sources_, document_.entryFile(), branch.options);
        } catch (const Failure&) {
            return std::nullopt;
        }
        return branch;
    }

    void keep(Branch branch, const Parts& parts) {
        if (!mixesSimulators(branch, document_.world()))
            reached_.insert(parts.begin(), parts.end());
        branches_.push_back(std::move(branch));
    }

    /// Tries all `seconds` at once on top of `first`, and bisects them only if they change the result.
    void bisect(const Branch& first, std::span<const Change> seconds) {
        InputValues changes = first.changes;
        changes.insert(seconds.begin(), seconds.end());
        if (changes.size() == first.changes.size() + seconds.size()) { // otherwise one input has two values
            std::optional<Branch> branch = seconds.empty() ? std::nullopt : read(changes);
            const Parts parts = branch ? sensorsAndPluginsOf(*branch->snapshot.world) : Parts();
            if (branch && seconds.size() == 1 && !std::ranges::includes(reached_, parts) &&
                !mixesSimulators(*branch, document_.world()))
                keep(std::move(*branch), parts);
            if (seconds.size() <= 1 || parts == sensorsAndPluginsOf(*first.snapshot.world))
                return;
        }
        bisect(first, seconds.first(seconds.size() / 2));
        bisect(first, seconds.subspan(seconds.size() / 2));
    }

    const Document& document_;
    SourceSet& sources_;
    const Parts own_;
    /// The sensors and plugins produced by the file's own arguments, or by a branch that someone may run.
    Parts reached_;
    std::vector<Branch> branches_;
    std::shared_ptr<PackageIndexes> packageIndexes_ = std::make_shared<PackageIndexes>();
    size_t readings_ = 0;
};

} // namespace

std::string Branch::text() const {
    std::vector<std::string> assignments;
    for (const auto& [input, value] : changes)
        assignments.push_back(fmt::format("{}={}", input, value));
    return join(assignments, " and ");
}

std::vector<Branch> branchesOf(const Document& document, SourceSet& sources) {
    if (document.world().needs.arguments.empty())
        return {};
    return BranchSearch(document, sources).run();
}

Dialect sourceDialectOf(const World& world, const std::vector<Branch>& branches, const Target& target) {
    const Dialect other = target.dialect == Dialect::Gz ? Dialect::Classic : Dialect::Gz;
    const auto anyBranchIsNotFor = [&](Dialect dialect) {
        return std::ranges::any_of(branches, [&](const Branch& branch) {
            return isForOtherSimulator(*branch.snapshot.world, dialect);
        });
    };
    const bool hasPlugins = servesBothSimulators(world) || isForOtherSimulator(world, other) ||
                            isForOtherSimulator(world, target.dialect);
    if (!hasPlugins && anyBranchIsNotFor(other))
        return target.dialect;
    return !hasPlugins && anyBranchIsNotFor(target.dialect) ? other : findTarget(world.target)->dialect;
}

bool mixesSimulators(const Branch& branch, const World& world) {
    return servesBothSimulators(*branch.snapshot.world) && !servesBothSimulators(world);
}

std::string HiddenSensors::text() const {
    std::vector<std::string> inputs;
    for (const auto& [input, value] : changes)
        inputs.push_back(input.starts_with('$')
                             ? fmt::format("the environment variable {}={}", input.substr(1), value)
                             : fmt::format("the argument {}={}", input, value));
    return fmt::format("{} gives {}: {}", join(inputs, " with "), counted(names.size(), "more sensor"),
                       join(names, ", "));
}

std::vector<HiddenSensors> hiddenSensorsOf(const Document& document) {
    SourceSet sources = document.sources();
    const std::vector<Sensor>& own = document.world().sensors;
    std::vector<HiddenSensors> hidden;
    for (const Branch& branch : branchesOf(document, sources)) {
        HiddenSensors more{branch.changes};
        for (const Sensor& sensor : branch.snapshot.world->sensors)
            if (!sensor.isPlugin() && std::ranges::count(own, sensor.name, &Sensor::name) == 0)
                more.names.push_back(sensor.name);
        if (!more.names.empty() &&
            (more.changes.size() == 1 || std::ranges::count(hidden, more.names, &HiddenSensors::names) == 0))
            hidden.push_back(std::move(more));
    }
    return hidden;
}

} // namespace rigsight
