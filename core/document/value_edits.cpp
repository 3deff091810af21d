#include "core/document/value_edits.h"

#include "core/base/numbers.h"
#include "core/formats/sensor_writer.h"
#include "core/source/source_set.h"
#include "core/source/xacro/xacro.h"
#include "core/source/xml_splices.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// The elements for the steps from `first` on, with the value in the last.
Element branchFor(const ElementPath& path, size_t first, const std::string& text) {
    Element element = elementForStep(path.steps[first]);
    if (first + 1 < path.steps.size())
        element.add(branchFor(path, first + 1, text));
    else if (path.attribute.empty())
        element.value.text = text;
    else
        element.set(path.attribute, text);
    return element;
}

/// YAML 1.1 takes an exponent for a number only with a point before it and a sign in it.
std::string yamlSpelling(std::string text) {
    const size_t exponent = text.find_first_of("eE");
    if (exponent == std::string::npos || !parseNumber(text))
        return text;
    if (text[exponent + 1] != '-' && text[exponent + 1] != '+')
        text.insert(exponent + 1, "+");
    return text.find('.') == std::string::npos ? text.insert(exponent, ".0") : text;
}

Landing landingAt(const SourceSet& sources, const Value& value, const Origin& origin, const std::string& text,
                  const std::string& escaped) {
    if (origin.kind == Origin::Kind::YamlEntry)
        return {{{origin.span, yamlSpelling(text)}}};
    Landing landing{replaceValue(sources, origin.span, value.text, escaped)};
    const bool plain = &origin == &value.origins.back() && origin.kind != Origin::Kind::Expression;
    for (const Splice& splice : landing.splices)
        if (const std::string_view old = sources.file(splice.span.file).slice(splice.span.range);
            !plain && old.find('$') != std::string_view::npos)
            landing.expression = old;
    return landing;
}

} // namespace

std::vector<Landing> landingsFor(const SourceSet& sources, const Element& root, const ElementPath& path,
                                 const std::string& text) {
    const std::vector<const Element*> chain = path.walk(root);
    const Element& deepest = *chain.back();
    const std::string escaped = deepest.fromXacro ? escapeForXacro(text) : text;
    if (chain.size() <= path.steps.size())
        return {{{appendChild(sources, deepest, branchFor(path, chain.size() - 1, escaped))}}};

    const Value* value = path.findValue(root);
    if (!value)
        return {{{addAttribute(sources, deepest, path.attribute, escaped)}}};
    if (path.attribute.empty() && !deepest.children.empty())
        throw Failure(sources.locate(deepest.span), "param-unknown",
                      fmt::format("<{}> holds other elements, not a value; name one of them", deepest.name));
    if (value->text == text)
        return {Landing{}};
    if (value->origins.empty())
        return {{{fillElement(deepest, escaped)}}};
    std::vector<Landing> landings;
    for (size_t i = value->origins.size(); i-- > 0;)
        landings.push_back(landingAt(sources, *value, value->origins[i], text, escaped));
    return landings;
}

std::vector<Splice> splicesToUnset(const SourceSet& sources, const Element& root, const ElementPath& path) {
    if (!path.findValue(root))
        return {};
    const std::vector<const Element*> chain = path.walk(root);
    if (!path.attribute.empty())
        return {removeAttribute(sources, *chain.back(), path.attribute)};
    size_t last = chain.size() - 1;
    // A parent's attributes are worth keeping, unless they are only what setting a value would write.
    const auto isBare = [&](size_t i) {
        return chain[i]->attributes.empty() || !path.steps[i - 1].selector.empty();
    };
    while (last > 1 && isBare(last - 1) && holdsOnly(sources, *chain[last - 1], *chain[last]))
        --last;
    return {removeElement(sources, *chain[last])};
}

} // namespace rigsight
