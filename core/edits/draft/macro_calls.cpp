#include "core/edits/draft/macro_calls.h"

#include "core/base/text.h"
#include "core/model/world.h"
#include "core/resources/installed.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

/// Describes each element below `parent` that the call generates, except the sensor and `<gazebo>` blocks.
void addProducts(const Element& parent, const Element& sensor, const MacroCall& call,
                 std::vector<std::string>& names) {
    for (const Element& child : parent.children) {
        if (&child == &sensor)
            continue;
        if (!isMadeBy(child, call) || child.name == "gazebo") {
            addProducts(child, sensor, call, names);
            continue;
        }
        const std::string& name = child.attribute("name");
        names.push_back(name.empty() ? fmt::format("a <{}>", child.name)
                                     : fmt::format("the {} {}", child.name, inQuotes(name)));
    }
}

} // namespace

bool runsOnce(const World& world, const MacroCall& call) {
    bool again = false;
    for (const Tree& tree : world.trees)
        forEachElement(*tree.root, [&](const Element& element) {
            for (const MacroCall* run = element.call.get(); run; run = run->outer.get())
                again |= run != &call && run->span == call.span;
        });
    return !again;
}

bool isMadeBy(const Element& element, const MacroCall& call) {
    const MacroCall* run = element.call.get();
    while (run && run != &call)
        run = run->outer.get();
    return run != nullptr;
}

std::optional<OwnCall> ownCallOf(const World& world, const SourceSet& sources, const Sensor& sensor) {
    const MacroCall* call = sensor.written->call.get();
    while (call && (call->span.file == noFile || isInstalled(sources.file(call->span.file).path()) ||
                    !runsOnce(world, *call)))
        call = call->outer.get();
    if (!call)
        return std::nullopt;
    const auto isSpared = [&](const Link& link) {
        return link.tree == sensor.tree && !(link.element && isMadeBy(*link.element, *call));
    };
    if (std::ranges::none_of(world.links, isSpared))
        return std::nullopt;
    OwnCall own{*call};
    addProducts(*world.trees[sensor.tree].root, *sensor.written, *call, own.others);
    return own;
}

} // namespace rigsight
