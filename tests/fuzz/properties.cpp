#include "tests/fuzz/properties.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_splices.h"
#include "core/xacro/python/eval.h"

#include <algorithm>
#include <array>

namespace rigsight {
namespace {

void require(bool holds, const std::string& what) {
    if (!holds)
        throw std::logic_error(what);
}

/// Elements, attributes and the values of leaves. Text between elements means nothing to any reader.
std::string meaningOf(std::vector<Element> roots) {
    std::string meaning;
    for (Element& root : roots) {
        forEachElement(root, [](Element& element) {
            const auto words =
                splitWords(element.children.empty() ? std::string_view(element.value.text) : "");
            const std::string text = join({words.begin(), words.end()}, " ");
            element.value.text = parseNumbers(text) ? formatNumbers(*parseNumbers(text)) : text;
        });
        meaning += printXml(root, {.lineEnd = ""});
    }
    return meaning;
}

/// Makes the same change to the tree, and returns the splices for it.
std::vector<Splice> change(const SourceSet& sources, Element& element, unsigned kind,
                           const std::string& text) {
    const Element before = element;
    const Element child = Element{.name = "new", .value = {text}}.set("a", text);
    if (kind == 0 && element.children.empty()) {
        element.value.text = text;
        return before.value.origins.empty()
                   ? std::vector{fillElement(before, text)}
                   : replaceValue(sources, before.value.origins[0].span, before.value.text, text);
    }
    if (kind == 1 && !element.attributes.empty()) {
        const Value& old = before.attributes.back().value;
        element.attributes.back().value.text = "<" + text;
        return replaceValue(sources, old.origins[0].span, old.text, "<" + text);
    }
    if (kind == 2 && !element.attributes.empty()) {
        element.attributes.pop_back();
        return {removeAttribute(sources, before, before.attributes.back().name)};
    }
    if (kind == 3 && !element.findAttribute("added")) {
        element.set("added", text);
        return {addAttribute(sources, before, "added", text)};
    }
    if (kind == 4 && element.children.size() > 1) {
        element.children.erase(element.children.begin());
        return {removeElement(sources, before.children.front().span)};
    }
    if (kind == 5 && !element.children.empty()) {
        element.children.insert(element.children.begin() + 1, child);
        return {insertAfter(sources, before.children.front().span, printXml(child))};
    }
    element.children.insert(kind == 6 ? element.children.begin() : element.children.end(), child);
    return {(kind == 6 ? prependChild : appendChild)(sources, before, child)};
}

bool hasOddReal(const py::Object& value) {
    const std::string spelled = value.repr();
    return spelled.find("nan") != std::string::npos || spelled.find("inf") != std::string::npos;
}

} // namespace

bool checkSplice(std::string_view input) {
    const std::string original(input.substr(std::min<size_t>(3, input.size())));
    const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' ' && !isSpace(c); };
    if (!isUtf8(original) || std::ranges::any_of(original, isControl))
        return false;
    SourceSet sources;
    const FileId file = sources.add("input.xml", original);
    std::vector<Element> roots;
    try {
        roots = parseXml(sources, file);
    } catch (const Failure&) {
        return false;
    }
    std::vector<Element*> elements;
    for (Element& root : roots)
        forEachElement(root, [&](Element& element) { elements.push_back(&element); });
    const auto byteAt = [&](size_t i) { return static_cast<unsigned char>(input[i]); };
    const std::array<std::string, 4> texts{"7", "1 2.5 -3", "a<b & \"c\" 'd'", "é ]]> --"};
    // Line numbers and ellipses are passed over by their place in the text, which a splice may change.
    const bool listing = !trim(original).starts_with('<') || original.find("..") != std::string::npos ||
                         original.find("…") != std::string::npos;

    Edit edit;
    edit.addTogether(change(sources, *elements[byteAt(0) % elements.size()], byteAt(1) % 8,
                            texts[byteAt(2) % texts.size()]));
    const Edit inverse = applyEdit(sources, edit);
    const std::string edited = sources.file(file).text();
    try {
        const std::string meaning = meaningOf(parseXml(sources, file));
        require(listing || meaning == meaningOf(roots),
                "the splice gave " + edited + "\nand not " + meaningOf(roots));
    } catch (const Failure& failure) {
        require(listing, "the splice broke the XML: " + edited + "\n" + failure.what());
    }
    applyEdit(sources, inverse);
    require(sources.file(file).text() == original, "undoing did not restore " + original);
    return true;
}

bool checkExpression(std::string_view input) {
    const py::Lookup lookup = [](const std::string& name) {
        return name == "x" ? std::optional(py::makeSequence({{1.5}, {int64_t{2}}, {std::string("three")}}))
                           : std::nullopt;
    };
    const py::Budget budget;
    try {
        const py::Object value = py::evaluate(input, lookup);
        const std::string spelled = value.repr();
        if (value.isNumber() && !hasOddReal(value))
            require(py::evaluate(spelled, lookup).repr() == spelled,
                    spelled + " does not read back as itself");
        return true;
    } catch (const py::Error& error) {
        require(*error.what() != '\0', "an error has no message");
        return false;
    }
}

} // namespace rigsight
