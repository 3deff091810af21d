#include "core/document/branches.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/formats/plugins/plugin_sites.h"
#include "core/source/element.h"
#include "core/source/xacro/xacro_inputs.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {
namespace {

constexpr size_t mostBranchReadings = 200;

/// Each sensor and plugin, by its name and the place of its text.
std::set<std::tuple<std::string, FileId, size_t>> sensorsAndPluginsOf(const World& world) {
    std::set<std::tuple<std::string, FileId, size_t>> parts;
    for (const Sensor& sensor : world.sensors)
        parts.emplace(sensor.name + " " + sensor.type, sensor.written->span.file,
                      sensor.written->span.range.begin);
    for (const PluginSite& site : pluginSitesOf(world))
        parts.emplace("", site.element->span.file, site.element->span.range.begin);
    return parts;
}

} // namespace

ReadOptions Branch::optionsOver(ReadOptions options) const {
    options.arguments[input] = value;
    return options;
}

std::vector<Branch> branchesOf(const Document& document, SourceSet& sources) {
    if (document.world().needs.arguments.empty())
        return {};
    const auto own = sensorsAndPluginsOf(document.world());
    std::set<std::remove_const_t<decltype(own)>> seen{own};
    std::vector<Branch> branches;
    size_t readings = 0;
    for (XacroInput input : xacroInputsIn(sources)) {
        if (input.fallback && document.options().arguments.contains(input.name) &&
            input.fallback->find('$') == std::string::npos)
            input.alternatives.push_back(*input.fallback);
        for (const std::string& value : input.alternatives) {
            throwIfCancelled();
            if (++readings > mostBranchReadings)
                return branches;
            Branch branch{input.name, value};
            try {
                branch.snapshot.world = std::make_shared<const World>(
                    readWorld(sources, document.entryFile(), branch.optionsOver(document.options()),
                              branch.snapshot.problems));
            } catch (const Failure&) {
                continue; // the value is not one that the file takes
            }
            if (const auto parts = sensorsAndPluginsOf(*branch.snapshot.world);
                !std::ranges::includes(own, parts) && seen.insert(parts).second)
                branches.push_back(std::move(branch));
        }
    }
    return branches;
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
    return fmt::format("{}{}={} gives {}: {}",
                       input.starts_with('$') ? "the environment variable " : "the argument ",
                       input.substr(input.starts_with('$') ? 1 : 0), value,
                       counted(names.size(), "more sensor"), join(names, ", "));
}

std::vector<HiddenSensors> hiddenSensorsOf(const Document& document) {
    SourceSet sources = document.sources();
    const std::vector<Sensor>& own = document.world().sensors;
    std::vector<HiddenSensors> hidden;
    for (const Branch& branch : branchesOf(document, sources)) {
        HiddenSensors more{branch.input, branch.value};
        for (const Sensor& sensor : branch.snapshot.world->sensors)
            if (!sensor.isPlugin() && std::ranges::count(own, sensor.name, &Sensor::name) == 0)
                more.names.push_back(sensor.name);
        if (!more.names.empty())
            hidden.push_back(std::move(more));
    }
    return hidden;
}

} // namespace rigsight
