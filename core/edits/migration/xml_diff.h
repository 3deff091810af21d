#pragma once

#include "core/edits/migration/xacro_expressions.h"
#include "core/text/edit.h"

namespace rigsight {

/// The splices that turn an element's text into that of a changed copy of it, whose parts keep their spans.
/// Text that stays the same is not touched.
class XmlDiff {
public:
    /// `holder` is the element around the original, or null.
    XmlDiff(const SourceSet& sources, const Element& original, const Element* holder);

    /// New children of the original go where its plugin was, and so stay under the conditions around that.
    void addWherePluginWas() { addsAtPlugin_ = true; }

    /// The first element takes the original's place, and the others follow it.
    void changeTo(const std::vector<Element>& elements);
    /// For an original that no copy can be matched with.
    void replaceBy(const std::vector<Element>& elements);
    void commentOut();
    void addAfter(const Element& neighbour, const std::vector<Element>& elements);

    XacroExpressions expressions; ///< New text is written with these.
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
