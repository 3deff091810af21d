#include "core/io/sdf/sdf_overrides.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

Element withoutDirections(Element entry) {
    std::erase_if(entry.attributes,
                  [](const Attribute& a) { return a.name == "element_id" || a.name == "action"; });
    return entry;
}

/// An element and its parent. The parent is null if the element is the model itself.
struct Found {
    Element* parent = nullptr;
    Element* element = nullptr;
};

/// Finds a descendant by its scoped name and its tag. An empty `tag` matches any tag.
Found findById(Element& parent, std::string_view id, std::string_view tag) {
    for (Element& child : parent.children) {
        const std::string& name = child.attribute("name");
        if (name == id && (tag.empty() || child.name == tag))
            return {&parent, &child};
        if (!name.empty() && id.starts_with(name + "::"))
            if (const Found below = findById(child, id.substr(name.size() + 2), tag); below.element)
                return below;
    }
    return {};
}

class OverrideApplier {
public:
    explicit OverrideApplier(Reader& reader) : reader_(reader) {}

    void apply(const Element& entry, const Found& found) {
        const std::string& action = entry.attribute("action");
        if (action == "add")
            found.element->add(withoutDirections(entry));
        else if (action == "modify")
            modify(entry, *found.element);
        else if (action == "replace")
            *found.element = withoutDirections(entry);
        else if (action == "remove")
            remove(entry, found);
        else if (action.empty())
            applyEachChild(entry, *found.element);
        else
            skip(entry, fmt::format("{} is not one of add, modify, remove and replace", inQuotes(action)));
    }

private:
    void skip(const Element& entry, const std::string& reason) {
        reader_.warning(entry, "override-skipped", "this override is skipped: " + reason);
    }

    /// Returns the child of `parent` that `entry` refers to, or warns and returns null. With `mayRename`, a
    /// child with another name also matches, since a modification may rename it.
    Element* counterpart(const Element& entry, Element& parent, bool mayRename) {
        const auto sameTag = [&](const Element& child) { return child.name == entry.name; };
        auto found = std::ranges::find_if(parent.children, [&](const Element& child) {
            const std::string_view name = child.findAttribute("name") ? child.attribute("name") : unnamed;
            return sameTag(child) && (!entry.findAttribute("name") || name == entry.attribute("name"));
        });
        if (found == parent.children.end() && mayRename)
            found = std::ranges::find_if(parent.children, sameTag);
        if (found != parent.children.end())
            return &*found;
        skip(entry, fmt::format("the model's <{}> has no such <{}>", parent.name, entry.name));
        return nullptr;
    }

    void applyEachChild(const Element& entry, Element& target) {
        for (const Element& child : entry.children) {
            const std::string& action = child.attribute("action");
            if (action.empty())
                skip(child, "it has no action");
            else if (action == "replace" && child.name == "camera" && !child.findAttribute("name"))
                skip(child,
                     fmt::format("Gazebo needs a name on it; for a camera with none, write '{}'", unnamed));
            else if (action == "add")
                apply(child, {nullptr, &target});
            else if (Element* own = counterpart(child, target, action == "modify"))
                apply(child, {&target, own});
        }
    }

    void modify(const Element& entry, Element& target) {
        for (const Attribute& attribute : withoutDirections({.attributes = entry.attributes}).attributes) {
            std::erase_if(target.attributes,
                          [&](const Attribute& own) { return own.name == attribute.name; });
            target.attributes.push_back(attribute);
        }
        if (entry.children.empty() && target.children.empty() &&
            (!entry.value.text.empty() || entry.attributes.empty())) {
            std::vector<Attribute> attributes = std::move(target.attributes);
            target = entry;
            target.attributes = std::move(attributes);
        }
        for (const Element& child : entry.children)
            if (Element* own = counterpart(child, target, true))
                modify(child, *own);
    }

    void remove(const Element& entry, const Found& found) {
        const auto erase = [](Element& parent, const Element* child) {
            parent.children.erase(parent.children.begin() + (child - parent.children.data()));
        };
        if (entry.children.empty() && found.parent)
            erase(*found.parent, found.element);
        for (const Element& child : entry.children)
            if (const Element* own = counterpart(child, *found.element, false))
                erase(*found.element, own);
    }

    Reader& reader_;
};

} // namespace

IncludeOverrides overridesIn(const Element& include) {
    IncludeOverrides overrides;
    if (const Element* params = include.child(overridesTag))
        for (const Element& entry : params->children)
            overrides.push_back({&entry, entry.attribute("element_id")});
    return overrides;
}

IncludeOverrides overridesWithin(const IncludeOverrides& overrides, const std::string& name) {
    IncludeOverrides within;
    for (const auto& [entry, id, applied] : overrides) {
        if (*applied)
            continue;
        if (name.empty())
            within.push_back({entry, id, applied});
        else if (id == name || id.starts_with(name + "::"))
            within.push_back({entry, id.substr(std::min(name.size() + 2, id.size())), applied});
    }
    return within;
}

const Element& withOverrides(Reader& reader, const Element& model, const IncludeOverrides& overrides) {
    if (overrides.empty())
        return model; // NOLINT(bugprone-return-const-ref-from-parameter): the reader holds both
    Element altered = model;
    for (const auto& [entry, id, applied] : overrides) {
        const bool adds = entry->attribute("action") == "add";
        Found found{nullptr, adds || entry->name == model.name ? &altered : nullptr};
        if (!id.empty())
            found = findById(altered, id, adds ? "" : entry->name);
        if (found.element)
            OverrideApplier(reader).apply(*entry, found);
        *applied = found.element != nullptr;
    }
    return reader.hold(std::move(altered));
}

void reportUnapplied(Reader& reader, const IncludeOverrides& overrides) {
    for (const auto& [entry, id, applied] : overrides)
        if (!*applied)
            reader.warning(
                *entry, "override-skipped",
                fmt::format("this override is skipped: the model has no {} with the element_id {}",
                            entry->attribute("action") == "add" ? "element" : "<" + entry->name + ">",
                            inQuotes(id)));
}

} // namespace rigsight
