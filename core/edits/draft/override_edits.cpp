#include "core/edits/draft/override_edits.h"

#include "core/base/text.h"
#include "core/edits/draft/side_effects.h"
#include "core/io/new_sensor.h"
#include "core/io/sdf/sdf_overrides.h"
#include "core/model/world.h"
#include "core/resources/installed.h"
#include "core/sensors/params/param.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_splices.h"
#include "core/xacro/xacro.h"

#include <algorithm>

namespace rigsight {
namespace {

/// Returns an empty element with the same tag and name, which is how an override identifies it.
Element tagOf(const Element& element) {
    Element tag{.name = element.name};
    if (element.findAttribute("name"))
        tag.set("name", element.attribute("name"));
    return tag;
}

Element entryToModify(const std::vector<const Element*>& chain, const ElementPath& path,
                      const std::string& text) {
    Element entry{.name = chain.front()->name};
    entry.set("action", "modify");
    Element* leaf = &entry;
    for (size_t i = 1; i < chain.size(); ++i)
        leaf = &leaf->add(tagOf(*chain[i]));
    if (path.attribute.empty())
        leaf->value.text = text;
    else
        leaf->set(path.attribute, text);
    return entry;
}

} // namespace

Element entryToSet(const Element& owner, const ElementPath& path, const std::optional<std::string>& text) {
    const std::vector<const Element*> chain = path.walk(owner);
    const bool inPlugin = !path.steps.empty() && path.steps.front().name == "plugin";
    if (text && path.findValue(owner) && !inPlugin)
        return entryToModify(chain, path, *text);

    // Gazebo adds and removes only direct children of a named element, so a deeper change replaces the child.
    Element entry{.name = owner.name};
    const ElementPath rest{{path.steps.begin() + (path.steps.empty() ? 0 : 1), path.steps.end()},
                           path.attribute};
    if (path.steps.empty())
        throw Failure({}, "edit-ineffective",
                      "an override cannot add or remove the attribute " + path.attribute);
    if (!text && rest.steps.empty() && rest.attribute.empty()) {
        entry.add(tagOf(*chain.back())).set("action", "remove");
        return entry;
    }
    Element& child = entry.add(chain.size() > 1 ? *chain[1] : elementForStep(path.steps.front()));
    if (child.name == "camera" && !child.findAttribute("name"))
        child.set("name", std::string(unnamed)); // Gazebo does not replace an unnamed camera
    child.set("action", chain.size() > 1 ? "replace" : "add");
    if (text)
        putValue(child, rest, *text);
    else
        dropValue(child, rest);
    forEachElement(child, [](Element& part) {
        if (part.name.starts_with(ownPrefix))
            part.attributes = elementForStep({part.name}).attributes;
    });
    return entry;
}

std::optional<Splice> spliceForOverride(const SourceSet& sources, const World& world, const Entity& entity,
                                        Element entry, FileId file) {
    const Tree* tree = &world.trees[sourceElementOf(world, {entity}).tree];
    if (tree->urdf)
        return std::nullopt;
    const auto isUsable = [&](const Tree& candidate) {
        const FileId holder = candidate.include->span.file;
        return (file == noFile || holder == file) && !isInstalled(sources.file(holder).path()) &&
               !candidate.isClone() &&
               elementsSharingSource(world, *candidate.include, candidate.parent).empty();
    };
    while (tree->include && !isUsable(*tree))
        tree = &world.trees[tree->parent];
    if (!tree->include)
        return std::nullopt;

    const size_t scope = world.models[tree->model].id.size() + 2;
    const std::string id = entity.id.substr(std::min(scope, entity.id.size()));
    if (id.find("::") == 1) // libsdformat fails on a one-letter scope
        throw Failure(
            sources.locate(tree->include->span), "edit-ineffective",
            "Gazebo cannot override anything inside a link or model with a one-letter name, as in " +
                inQuotes(id));
    entry.attributes.insert(entry.attributes.begin(), {"element_id", {id}});
    const Element& include = *tree->include;
    if (include.fromXacro)
        entry = escapeForXacro(std::move(entry));
    if (const Element* params = include.child(overridesTag))
        return appendChild(sources, *params, entry);
    Element params{.name = std::string(overridesTag), .children = {std::move(entry)}};
    if (const std::string& text = sources.file(include.span.file).text();
        text.find("xmlns:experimental") > text.find("<include"))
        params.set("xmlns:experimental", "http://sdformat.org/schemas/experimental");
    return appendChild(sources, include, params);
}

std::optional<Span> spanOfOverride(const SourceSet& sources, const World& world, int tree,
                                   const Element& element) {
    for (; world.trees[tree].include; tree = world.trees[tree].parent) {
        const Element* params = world.trees[tree].include->child(overridesTag);
        std::vector<const Element*> chain;
        if (params)
            forEachElement(*params, [&](const Element& part) {
                if (part.span == element.span)
                    chain = chainTo(*params, part);
            });
        if (chain.empty())
            continue;
        // An element inside an added or replaced element is ordinary content, and not an override.
        if (std::any_of(chain.begin(), chain.end() - 1, [](const Element* outer) {
                return outer->attribute("action") == "add" || outer->attribute("action") == "replace";
            }))
            return std::nullopt;
        while (chain.size() > 1 && holdsOnly(sources, *chain.rbegin()[1], *chain.back()))
            chain.pop_back();
        return chain.back()->span;
    }
    return std::nullopt;
}

} // namespace rigsight
