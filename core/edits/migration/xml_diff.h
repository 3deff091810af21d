#pragma once

// Computes minimal text changes between an XML element and a modified copy of it.

#include "core/edits/migration/xacro_expressions.h"
#include "core/text/edit.h"

namespace rigsight {

/// Collects the splices that turn an element's text into that of a modified copy. The copy's elements are
/// matched to the original's by their source spans. Unchanged text is not touched.
class XmlDiff {
public:
    /// `holder` is the parent of `original`, or null.
    XmlDiff(const SourceSet& sources, const Element& original, const Element* holder);

    /// Puts new children where the original's plugin was, so that they stay inside the same xacro conditions.
    void addWherePluginWas() { addsAtPlugin_ = true; }

    /// Changes the original into the first element, and inserts the others after it.
    void changeTo(const std::vector<Element>& elements);
    /// Replaces the original's whole text, for elements that cannot be matched to it.
    void replaceBy(const std::vector<Element>& elements);
    void commentOut();
    void addAfter(const Element& neighbour, const std::vector<Element>& elements);

    XacroExpressions expressions; ///< Restores the original's xacro expressions in new text.
    std::vector<Splice> splices;

private:
    std::string printed(const std::vector<Element>& elements, const Span& at) const;
    void remove(const Element& element);
    void change(const Element& old, const Element& now);
    void changeChildren(const Element& old, const Element& now);
    void changeValue(std::string_view tag, const Value& old, const std::string& text);

    const SourceSet& sources_;
    const Element& original_;
    bool addsAtPlugin_ = false;
};

} // namespace rigsight
