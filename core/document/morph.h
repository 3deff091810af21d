#pragma once

#include "core/source/edit.h"
#include "core/source/element.h"

namespace rigsight {

/// The splices that turn an element's text into that of a changed copy of it, whose parts keep their spans.
/// What stays is not touched. In xacro, new text is spelled with the expressions that the old values came
/// from.
class Morph {
public:
    /// `holder` is the element around the original, whose attributes may lend expressions too.
    Morph(const SourceSet& sources, const Element& original, const Element* holder);

    /// The plugin's namespace is an expression that gives nothing with these arguments. New topics that start
    /// like one of `topics` get that expression before them.
    void followNamespace(const Value& space, std::vector<std::string> topics);
    /// New children of the original go where its plugin was, and so stay under the conditions around that.
    void addWherePluginWas() { addsAtPlugin_ = true; }

    /// The first takes the original's place, and the others follow it.
    void into(const std::vector<Element>& elements);
    /// For an original that no copy can be matched with.
    void replaceBy(const std::vector<Element>& elements);
    void commentOut();
    void addAfter(const Element& neighbour, const std::vector<Element>& elements);

    std::vector<Splice> splices;

private:
    void learn(const Value& value, const Span& scope, bool numbersToo);
    std::string spellingOf(const Value& value) const;
    std::string spelledTopic(const std::string& topic) const;
    std::string spelled(const std::string& text) const;
    Element spelled(Element element) const;
    std::string printed(const std::vector<Element>& elements, const Span& at) const;
    void remove(const Element& element);
    void change(const Element& old, const Element& now);
    void changeChildren(const Element& old, const Element& now);
    void changeValue(const Value& old, const std::string& text);

    const SourceSet& sources_;
    const Element& original_;
    std::vector<std::pair<std::string, std::string>>
        expressions_;                           ///< A value and its expression, the longest first.
    std::string namespace_;                     ///< As written.
    std::vector<std::string> namespacedTopics_; ///< From the root.
    bool addsAtPlugin_ = false;
};

} // namespace rigsight
