#include "core/text/xml/element_path.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace rigsight {
namespace {

bool isXmlName(std::string_view name) {
    const auto isAllowed = [](char c) {
        return isAsciiLetter(c) || isAsciiDigit(c) || c == '_' || c == ':' || c == '-' || c == '.';
    };
    return !name.empty() && (isAsciiLetter(name[0]) || name[0] == '_') &&
           std::ranges::all_of(name, isAllowed);
}

std::optional<PathStep> parseStep(std::string_view text) {
    const size_t bracket = text.find('[');
    PathStep step{std::string(text.substr(0, bracket))};
    if (!isXmlName(step.name))
        return std::nullopt;
    if (bracket == std::string_view::npos)
        return step;
    if (!text.ends_with(']') || text.size() < bracket + 3)
        return std::nullopt;
    const std::string_view inside = text.substr(bracket + 1, text.size() - bracket - 2);
    if (const auto number = parseNumber(inside)) {
        if (*number < 1 || *number > 1e6 || *number != std::floor(*number))
            return std::nullopt;
        step.index = static_cast<size_t>(*number) - 1;
    } else {
        step.selector = inside;
    }
    return step;
}

Element* mutableChild(Element& parent, const PathStep& step) {
    return const_cast<Element*>(step.findIn(parent));
}

/// Removes the value at `path`. Returns true when the caller should remove `element` too.
bool dropBelow(Element& element, const ElementPath& path, size_t depth) {
    if (depth == path.steps.size()) {
        std::erase_if(element.attributes, [&](const Attribute& a) { return a.name == path.attribute; });
        return path.attribute.empty();
    }
    Element* next = mutableChild(element, path.steps[depth]);
    if (!next || !dropBelow(*next, path, depth + 1))
        return false;
    element.children.erase(element.children.begin() + (next - element.children.data()));
    return element.children.empty() && element.attributes.empty();
}

} // namespace

const Element* PathStep::findIn(const Element& parent) const {
    size_t skip = index;
    for (const Element& element : parent.children) {
        if (element.name != name)
            continue;
        const std::string& own = element.attribute("name");
        if ((selector.empty() || own == selector || own.ends_with("::" + selector)) && skip-- == 0)
            return &element;
    }
    return nullptr;
}

std::optional<ElementPath> ElementPath::parse(std::string_view text) {
    ElementPath path;
    for (const std::string_view piece : split(text, '/')) {
        if (!path.attribute.empty())
            return std::nullopt;
        if (piece.starts_with('@') && isXmlName(piece.substr(1)))
            path.attribute = piece.substr(1);
        else if (auto step = parseStep(piece))
            path.steps.push_back(std::move(*step));
        else
            return std::nullopt;
    }
    return path;
}

std::string ElementPath::tags() const {
    std::vector<std::string> names(steps.size());
    std::ranges::transform(steps, names.begin(), &PathStep::name);
    if (!attribute.empty())
        names.push_back("@" + attribute);
    return join(names, "/");
}

std::vector<const Element*> ElementPath::walk(const Element& root) const {
    std::vector<const Element*> chain{&root};
    for (const PathStep& step : steps) {
        const Element* next = step.findIn(*chain.back());
        if (!next)
            break;
        chain.push_back(next);
    }
    return chain;
}

const Element* ElementPath::findElement(const Element& root) const {
    const auto chain = walk(root);
    return chain.size() == steps.size() + 1 ? chain.back() : nullptr;
}

const Value* ElementPath::findValue(const Element& root) const {
    const Element* element = findElement(root);
    if (!element)
        return nullptr;
    return attribute.empty() ? &element->value : element->findAttribute(attribute);
}

const Element* findElement(const Element& root, std::string_view path) {
    return pathOf(path).findElement(root);
}

ElementPath pathTo(const Element& root, const Element& target) {
    const std::vector<const Element*> chain = chainTo(root, target);
    ElementPath path;
    for (size_t i = 1; i < chain.size(); ++i) {
        const auto namesakes = chain[i - 1]->childrenNamed(chain[i]->name);
        path.steps.push_back({chain[i]->name, static_cast<size_t>(std::ranges::find(namesakes, chain[i]) -
                                                                  namesakes.begin())});
    }
    return path;
}

ElementPath pathOf(std::string_view text) {
    return ElementPath::parse(text).value();
}

const std::string& textAt(const Element& root, std::string_view path) {
    static const std::string nothing;
    const Value* value = pathOf(path).findValue(root);
    return value ? value->text : nothing;
}

Element named(std::string tag, std::string name) {
    return {.name = std::move(tag), .attributes = {{"name", {std::move(name)}}}};
}

void putValue(Element& root, const ElementPath& path, std::string text) {
    Element* element = &root;
    for (const PathStep& step : path.steps) {
        Element* next = mutableChild(*element, step);
        if (!next) {
            next = &element->add(step.name);
            if (!step.selector.empty())
                next->set("name", step.selector);
        }
        element = next;
    }
    if (path.attribute.empty())
        element->value = {std::move(text)};
    else
        element->set(path.attribute, std::move(text));
}

void dropValue(Element& root, const ElementPath& path) {
    dropBelow(root, path, 0);
}

} // namespace rigsight
