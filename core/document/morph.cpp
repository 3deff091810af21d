#include "core/document/morph.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/source/source_set.h"
#include "core/source/xacro/xacro.h"
#include "core/source/xml_printer.h"
#include "core/source/xml_splices.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

/// Those in a text that is to go, which are to outlive it.
std::string commentsIn(std::string_view text) {
    std::vector<std::string> comments;
    for (size_t at = text.find("<!--"); at != std::string_view::npos; at = text.find("<!--", at + 1))
        comments.emplace_back(text.substr(at, text.find("-->", at) + 3 - at));
    return join(comments, " ");
}

} // namespace

Morph::Morph(const SourceSet& sources, const Element& original, const Element* holder)
    : sources_(sources), original_(original) {
    if (!original.fromXacro)
        return;
    const auto learnAll = [&](const Element& top, bool numbersToo) {
        forEachElement(top, [&](const Element& part) {
            const size_t known = expressions_.size();
            learn(part.value, original.span, numbersToo);
            // Gazebo Sim's topics are written without their first slash, and mean the same with it.
            if (expressions_.size() > known && toLower(part.name).find("topic") != std::string::npos &&
                part.value.text.starts_with('/') && !expressions_[known].second.starts_with('/'))
                expressions_.emplace_back(part.value.text.substr(1), std::string(expressions_[known].second));
            for (const Attribute& attribute : part.attributes)
                learn(attribute.value, original.span, false);
        });
    };
    // Only a plugin's numbers move elsewhere; another that is equal is so by chance.
    for (const Element* plugin : original.childrenNamed("plugin"))
        learnAll(*plugin, true);
    learnAll(original, original.name == "plugin");
    for (const auto& [tag, factor, operation] :
         {std::tuple{"wheelDiameter", 0.5, "/"}, {"wheel_diameter", 0.5, "/"}, {"wheel_radius", 2.0, "*"}}) {
        const auto size = parseNumber(original.childText(tag));
        const auto known = std::ranges::find(expressions_, original.childText(tag),
                                             &decltype(expressions_)::value_type::first);
        if (size && known != expressions_.end() && known->second.rfind("${") == 0 &&
            known->second.ends_with('}'))
            expressions_.emplace_back(
                formatNumber(*size * factor),
                fmt::format("${{({}) {} 2}}", known->second.substr(2, known->second.size() - 3), operation));
    }
    if (const Value* reference = holder ? holder->findAttribute("reference") : nullptr;
        reference && holder->span.contains(original.span))
        learn(*reference, holder->span, false);
    std::ranges::stable_sort(expressions_, std::greater{},
                             [](const auto& entry) { return entry.first.size(); });
}

std::string Morph::spellingOf(const Value& value) const {
    const Span& span = value.origins.front().span;
    std::string raw(trim(sources_.file(span.file).slice(span.range)));
    for (const auto& [entity, character] :
         {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}})
        raw = replaceAll(raw, entity, character);
    return raw;
}

void Morph::followNamespace(const Value& space, std::vector<std::string> topics) {
    if (!original_.fromXacro || space.origins.empty() ||
        !original_.span.contains(space.origins.front().span) ||
        spellingOf(space).find('$') == std::string::npos)
        return;
    namespace_ = spellingOf(space);
    namespacedTopics_ = std::move(topics);
}

std::string Morph::spelledTopic(const std::string& topic) const {
    const auto firstPart = [](std::string_view name) {
        name.remove_prefix(name.starts_with('/') ? 1 : 0);
        return name.substr(0, name.find('/'));
    };
    if (topic.starts_with('/') || std::ranges::count(namespacedTopics_, firstPart(topic), firstPart) == 0)
        return spelled(topic);
    return namespace_ + (namespace_.ends_with('/') ? "" : "/") + spelled(topic);
}

void Morph::learn(const Value& value, const Span& scope, bool numbersToo) {
    if (value.origins.empty() || !scope.contains(value.origins.front().span) ||
        (parseNumbers(value.text) && !numbersToo) || parseBool(value.text))
        return;
    std::string raw = spellingOf(value);
    std::string text = value.text;
    if (const size_t sign = text.find(":=");
        sign != std::string::npos && raw.find(":=") != std::string::npos) {
        text.erase(0, sign + 2); // of a remapping, only the new name lives on
        raw.erase(0, raw.find(":=") + 2);
        if (text.starts_with('/') && raw.starts_with('$'))
            expressions_.emplace_back(text.substr(1), raw);
    }
    // Then without a leading slash, and without the last parts of a topic, where both have those.
    while (!text.empty() && raw.find('$') != std::string::npos) {
        expressions_.emplace_back(text, raw);
        const size_t slash = text.rfind('/');
        if (text.front() == '/' && raw.front() == '/') {
            text.erase(0, 1);
            raw.erase(0, 1);
        } else if (slash != std::string::npos && raw.ends_with(text.substr(slash))) {
            raw.resize(raw.size() - (text.size() - slash));
            text.resize(slash);
        } else {
            return;
        }
    }
}

std::string Morph::spelled(const std::string& text) const {
    if (!original_.fromXacro)
        return text;
    for (const auto& [value, expression] : expressions_) {
        if (parseNumber(value) || parseNumber(text)) {
            if (parseNumber(value) == parseNumber(text))
                return expression;
            continue;
        }
        const auto isEdge = [&](size_t at) {
            return at >= text.size() || std::isalnum(static_cast<unsigned char>(text[at])) == 0;
        };
        if (const size_t at = text.find(value);
            at != std::string::npos && (isEdge(at) || isEdge(at - 1)) && isEdge(at + value.size()))
            return spelled(text.substr(0, at)) + expression + spelled(text.substr(at + value.size()));
    }
    return escapeForXacro(text);
}

Element Morph::spelled(Element element) const {
    forEachElement(element, [&](Element& part) {
        // A frame that was written out stays so, even where some topic's expression gives the same word.
        const auto namesFrame = [](const Element& each) {
            return toLower(each.name).find("frame") != std::string::npos;
        };
        bool wasLiteral = false;
        forEachElement(original_, [&](const Element& old) {
            wasLiteral |= namesFrame(part) && namesFrame(old) && old.value.text == part.value.text &&
                          old.value.origins.size() == 1 &&
                          old.value.origins.front().kind == Origin::Kind::Literal;
        });
        const bool namesTopics = toLower(part.name).find("topic") != std::string::npos;
        const auto spell = [&](std::string& text) {
            text = namesTopics ? spelledTopic(text) : spelled(text);
        };
        if (!wasLiteral)
            spell(part.value.text);
        for (Attribute& attribute : part.attributes)
            if (attribute.name != "filename" && attribute.name != "type" &&
                !attribute.name.starts_with("xmlns") && attribute.value.text.find("::") == std::string::npos)
                spell(attribute.value.text);
    });
    return element;
}

std::string Morph::printed(const std::vector<Element>& elements, const Span& at) const {
    const SourceFile& file = sources_.file(at.file);
    const size_t start = file.lineStart(at.range.begin);
    const std::string margin = file.text().substr(start, file.text().find_first_not_of(" \t", start) - start);
    const XmlStyle style{.margin = margin,
                         .indent = margin.starts_with('\t') ? "\t" : "  ",
                         .lineEnd = std::string(file.lineEnd(start))};
    std::vector<std::string> texts;
    texts.reserve(elements.size());
    for (const Element& element : elements)
        texts.push_back(printXml(spelled(element), style));
    return join(texts, style.lineEnd + margin);
}

void Morph::into(const std::vector<Element>& elements) {
    if (elements.empty() || elements.front().span != original_.span)
        return replaceBy(elements);
    change(original_, elements.front());
    if (elements.size() > 1)
        addAfter(original_, {elements.begin() + 1, elements.end()});
}

void Morph::replaceBy(const std::vector<Element>& elements) {
    if (elements.empty())
        return remove(original_);
    const std::string comments = commentsIn(sources_.file(original_.span.file).slice(original_.span.range));
    splices.push_back(
        {original_.span, printed(elements, original_.span) + (comments.empty() ? "" : " " + comments)});
}

void Morph::remove(const Element& element) {
    const std::string comments = commentsIn(sources_.file(element.span.file).slice(element.span.range));
    splices.push_back(comments.empty() ? removeElement(sources_, element.span)
                                       : Splice{element.span, comments});
}

void Morph::commentOut() {
    splices.push_back({original_.span,
                       printXml(xmlComment(sources_.file(original_.span.file).slice(original_.span.range)))});
}

void Morph::addAfter(const Element& neighbour, const std::vector<Element>& elements) {
    splices.push_back(insertAfter(sources_, neighbour.span, printed(elements, neighbour.span)));
}

void Morph::changeValue(const Value& old, const std::string& text) {
    if (old.text != text)
        std::ranges::move(replaceValue(sources_, old.origins.front().span, old.text, spelled(text)),
                          std::back_inserter(splices));
}

void Morph::change(const Element& old, const Element& now) {
    const bool gainsContent = !now.children.empty() || now.value.text != old.value.text;
    if (old.children.empty() && old.value.text.empty() && (gainsContent || old.name != now.name)) {
        splices.push_back({old.span, printed({now}, old.span)});
        return;
    }
    if (old.name != now.name)
        for (const size_t at : {old.span.range.begin + 1, old.content.end + 2})
            splices.push_back({{old.span.file, {at, at + old.name.size()}}, now.name});
    for (const auto& [name, value] : old.attributes)
        if (!now.findAttribute(name))
            splices.push_back(removeAttribute(sources_, old, name));
    for (const auto& [name, value] : now.attributes)
        if (const Value* was = old.findAttribute(name); was && name == "type" && was->text != value.text)
            splices.push_back({was->origins.front().span, value.text});
        else if (was)
            changeValue(*was, value.text);
        else
            splices.push_back(addAttribute(sources_, old, name, spelled(value.text)));
    changeValue(old.value, now.value.text);
    changeChildren(old, now);
}

void Morph::changeChildren(const Element& old, const Element& now) {
    std::vector<Element> additions;
    std::ranges::copy_if(now.children, std::back_inserter(additions),
                         [](const Element& child) { return child.span.file == noFile; });
    for (const Element& child : old.children) {
        if (const auto kept = std::ranges::find(now.children, child.span, &Element::span);
            kept != now.children.end()) {
            change(child, *kept);
        } else if (const auto topic = std::ranges::find(additions, "topic", &Element::name);
                   topic != additions.end() && child.name == "plugin" && !old.span.contains(child.span)) {
            // A macro that takes its plugin as a block needs some element there, and the topic is the call's
            // own.
            Morph call(sources_, child, nullptr);
            call.namespace_ = namespace_;
            call.namespacedTopics_ = namespacedTopics_;
            call.replaceBy({*topic});
            splices.push_back(call.splices.front());
            additions.erase(topic);
        } else if (addsAtPlugin_ && child.name == "plugin" && !additions.empty()) {
            splices.push_back({child.span, printed(std::exchange(additions, {}), child.span)});
        } else {
            remove(child);
        }
    }
    std::optional<Splice> added;
    for (const Element& child : additions) {
        const Splice one = appendChild(sources_, old, spelled(child));
        added = {one.span, (added ? added->text : "") + one.text};
    }
    if (added)
        splices.push_back(*added);
}

} // namespace rigsight
