#include "core/edits/migration/xml_diff.h"

#include "core/base/text.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_splices.h"

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

/// Returns the XML comments in `text`, so that they can be kept when their element is removed.
std::string commentsIn(std::string_view text) {
    std::vector<std::string> comments;
    for (size_t at = text.find("<!--"); at != std::string_view::npos; at = text.find("<!--", at + 1))
        comments.emplace_back(text.substr(at, text.find("-->", at) + 3 - at));
    return join(comments, " ");
}

} // namespace

XmlDiff::XmlDiff(const SourceSet& sources, const Element& original, const Element* holder)
    : expressions(sources, original, holder), sources_(sources), original_(original) {}

std::string XmlDiff::printed(const std::vector<Element>& elements, const Span& at) const {
    const SourceFile& file = sources_.file(at.file);
    const size_t start = file.lineStart(at.range.begin);
    const std::string margin = file.text().substr(start, file.text().find_first_not_of(" \t", start) - start);
    const XmlStyle style{.margin = margin,
                         .indent = margin.starts_with('\t') ? "\t" : "  ",
                         .lineEnd = std::string(file.lineEnd(start))};
    std::vector<std::string> texts;
    texts.reserve(elements.size());
    for (const Element& element : elements)
        texts.push_back(printXml(expressions.restoredIn(element), style));
    return join(texts, style.lineEnd + margin);
}

void XmlDiff::changeTo(const std::vector<Element>& elements) {
    if (elements.empty() || elements.front().span != original_.span)
        return replaceBy(elements);
    change(original_, elements.front());
    if (elements.size() > 1)
        addAfter(original_, {elements.begin() + 1, elements.end()});
}

void XmlDiff::replaceBy(const std::vector<Element>& elements) {
    if (elements.empty())
        return remove(original_);
    const std::string comments = commentsIn(sources_.file(original_.span.file).slice(original_.span.range));
    splices.push_back(
        {original_.span, printed(elements, original_.span) + (comments.empty() ? "" : " " + comments)});
}

void XmlDiff::remove(const Element& element) {
    const std::string comments = commentsIn(sources_.file(element.span.file).slice(element.span.range));
    splices.push_back(comments.empty() ? removeElement(sources_, element.span)
                                       : Splice{element.span, comments});
}

void XmlDiff::commentOut() {
    splices.push_back({original_.span,
                       printXml(xmlComment(sources_.file(original_.span.file).slice(original_.span.range)))});
}

void XmlDiff::addAfter(const Element& neighbour, const std::vector<Element>& elements) {
    splices.push_back(insertAfter(sources_, neighbour.span, printed(elements, neighbour.span)));
}

void XmlDiff::changeValue(std::string_view tag, const Value& old, const std::string& text) {
    if (old.text != text)
        std::ranges::move(replaceValue(sources_, old.origins.front().span, old.text,
                                       expressions.restoredOver(tag, old, text)),
                          std::back_inserter(splices));
}

void XmlDiff::change(const Element& old, const Element& now) {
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
            changeValue(name, *was, value.text);
        else
            splices.push_back(addAttribute(sources_, old, name, expressions.restored(name, value.text)));
    changeValue(now.name, old.value, now.value.text);
    changeChildren(old, now);
}

void XmlDiff::changeChildren(const Element& old, const Element& now) {
    const auto namesTopic = [](const Element& child) {
        return child.name == "topic" || child.name == "plugin";
    };
    std::vector<Element> additions;
    std::ranges::copy_if(now.children, std::back_inserter(additions),
                         [](const Element& child) { return child.span.file == noFile; });
    for (const Element& child : old.children) {
        if (const auto kept = std::ranges::find(now.children, child.span, &Element::span);
            kept != now.children.end()) {
            change(child, *kept);
        } else if (const auto topic = std::ranges::find_if(additions, namesTopic);
                   topic != additions.end() && namesTopic(child) && !old.span.contains(child.span)) {
            // A macro that takes its plugin as a block argument needs some element there. The topic replaces
            // the plugin, since it is specific to this call.
            XmlDiff call(sources_, child, nullptr);
            call.expressions.emptyNamespace = expressions.emptyNamespace;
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
        const Splice one = appendChild(sources_, old, expressions.restoredIn(child));
        added = {one.span, (added ? added->text : "") + one.text};
    }
    if (added)
        splices.push_back(*added);
}

} // namespace rigsight
