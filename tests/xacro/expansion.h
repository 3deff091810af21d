// A fixture that writes xacro files and expands them. In their text, `x:` stands for `xacro:`.
#pragma once

#include "core/base/text.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "core/xacro/xacro.h"
#include "tests/support/scratch.h"

namespace rigsight {

class XacroExpansion : public testing::Test {
protected:
    fs::path write(const std::string& name, const std::string& content,
                   const std::string& root = "<robot name='r'>") const {
        return scratch.write(
            name, root + replaceAll(replaceAll(content, "<x:", "<xacro:"), "</x:", "</xacro:") + "</robot>");
    }

    /// Expands `content` as `main.xacro` into `tree`, and returns the root's children on one line.
    std::string expand(const std::string& content, const std::string& root = "<robot name='r'>") {
        sources = {};
        problems = {};
        references.clear();
        needs = {};
        ResourceFinder finder({scratch / "packages"});
        const FileId file = sources.open(write("main.xacro", content, root));
        tree = expandXacro(
            parseXml(sources, file, {.keepComments = true}).front(),
            {sources, finder, arguments, problems, references, openedByUser ? &needs : nullptr, macro});
        std::string xml;
        for (const Element& child : tree.children)
            xml += printXml(child, {.lineEnd = "", .quote = '\''});
        return xml;
    }

    /// The error of expanding `content`, as `line: message [code]`.
    std::string errorOf(const std::string& content) {
        const Diagnostic failure = failureOf([&] { expand(content); });
        return std::to_string(failure.where.line) + ": " + failure.message + " [" + failure.code + "]";
    }

    std::string textIn(const Span& span) const {
        return std::string(sources.file(span.file).slice(span.range));
    }

    Scratch scratch;
    XacroArguments arguments;
    bool openedByUser = false;
    std::string macro;

    SourceSet sources;
    Diagnostics problems;
    std::vector<Reference> references;
    XacroNeeds needs;
    Element tree;
};

} // namespace rigsight
