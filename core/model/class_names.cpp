#include "core/model/class_names.h"
#include "core/base/numbers.h"
#include "core/model/world.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// Returns the name without its trailing digits and separators; empty when nothing else remains.
std::string_view stemOf(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789_- ") + 1);
}

/// Returns the nearest labelled model, starting at `model` and going outwards; `none` if there is none.
int labellingModel(const World& world, int model) {
    while (model != none && !world.models[model].label)
        model = world.models[model].parent;
    return model;
}

} // namespace

std::optional<ClassId> labelOf(const World& world, const Link& link, const Visual& visual) {
    if (visual.label)
        return visual.label;
    const int model = labellingModel(world, link.model);
    return model == none ? std::nullopt : world.models[model].label;
}

int objectModelOf(const World& world, const Link& link, const Visual& visual) {
    const int model = labellingModel(world, link.model);
    return model != none && world.models[model].label == labelOf(world, link, visual) ? model : link.model;
}

const Temperature* temperatureOf(const World& world, const Link& link, const Visual& visual) {
    if (visual.heat)
        return &*visual.heat;
    for (int model = link.model; model != none; model = world.models[model].parent)
        if (world.models[model].heat)
            return &*world.models[model].heat;
    return nullptr;
}

ClassNames classNamesOf(const World& world) {
    std::map<ClassId, std::string_view> stems; // empty where a label's models disagree
    for (const Link& link : world.links)
        for (const Visual& visual : link.visuals)
            if (const auto label = labelOf(world, link, visual)) {
                const std::string_view stem =
                    stemOf(world.models[visual.label ? link.model : labellingModel(world, link.model)].name);
                if (std::string_view& known = stems.try_emplace(*label, stem).first->second; known != stem)
                    known = {};
            }

    ClassNames names;
    std::map<std::string, int> uses;
    for (const auto& [label, stem] : stems)
        ++uses[names[label] = stem.empty() ? "class" : stem];
    for (auto& [label, name] : names)
        if (name == "class" || uses[name] > 1)
            name += fmt::format("_{}", label);
    for (const auto& [label, given] : world.classNames) {
        for (auto& [other, name] : names)
            if (name == given && other != label)
                name += fmt::format("_{}", other);
        names[label] = given;
    }
    return names;
}

std::optional<ClassId> bopIdIn(std::string_view name) {
    constexpr std::string_view example = "obj_000005";
    if (!name.starts_with("obj_") || name.size() != example.size())
        return std::nullopt;
    const auto id = parseEntire<ClassId>(name.substr(4));
    return id == 0 ? std::nullopt : id;
}

ClassId labelForClass(const World& world, std::string_view name) {
    ClassNames names = world.classNames;
    names.merge(classNamesOf(world));
    if (const auto known = std::ranges::find(names, name, &ClassNames::value_type::second);
        known != names.end())
        return known->first;
    ClassId label = 1;
    while (names.contains(label))
        ++label;
    return label;
}

} // namespace rigsight
