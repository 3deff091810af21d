#include "core/text/xml/xml_printer.h"

#include "core/base/text.h"

namespace rigsight {
namespace {

// tinyxml2's printer is not used because its quote and line ending are fixed, and inserted XML must match the
// text around it.
void print(std::string& out, const Element& element, const XmlStyle& style, const std::string& margin) {
    if (element.isComment()) {
        out.append("<!-- ").append(element.value.text).append(" -->");
        return;
    }
    out.append("<").append(element.name);
    for (const auto& [name, value] : element.attributes)
        out.append(" ").append(name).append({'=', style.quote}).append(escapeXml(value.text, style.quote)) +=
            style.quote;
    if (element.children.empty() && element.value.text.empty()) {
        out += "/>";
        return;
    }
    out.append(">").append(escapeXml(element.value.text));
    const bool multiline = !style.lineEnd.empty() && !element.children.empty();
    const std::string inner = margin + style.indent;
    for (const Element& child : element.children) {
        if (multiline)
            out.append(style.lineEnd).append(inner);
        print(out, child, style, inner);
    }
    if (multiline)
        out.append(style.lineEnd).append(margin);
    out.append("</").append(element.name) += '>';
}

} // namespace

std::string printXml(const Element& element, const XmlStyle& style) {
    std::string out;
    print(out, element, style, style.margin);
    return out;
}

std::string printXmlDocument(const Element& root) {
    return "<?xml version=\"1.0\"?>\n" + printXml(root) + "\n";
}

std::string escapeXml(std::string_view text, char quote) {
    const std::string escaped =
        replaceAll(replaceAll(replaceAll(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
    return quote == 0 ? escaped : replaceAll(escaped, {&quote, 1}, quote == '"' ? "&quot;" : "&apos;");
}

Element xmlComment(std::string_view text) {
    // Twice, because "---" still holds a pair after one pass.
    return {.name = "!--", .value = {replaceAll(replaceAll(text, "--", "- -"), "--", "- -")}};
}

} // namespace rigsight
