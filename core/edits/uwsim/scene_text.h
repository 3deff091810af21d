#pragma once

#include "core/edits/draft/draft.h"

namespace rigsight {

/// Steps that change the text of a UWSim scene, in the order that its DTD asks for. An element is named by a
/// function that finds it, because each step reads the scene again. All throw Failure.
class SceneText {
public:
    using Finder = std::function<const Element*()>;

    explicit SceneText(Draft& draft) : draft_(draft) {}

    Finder scene() const;
    Finder of(const Entity& entity) const;
    static Finder childOf(Finder parent, std::string tag);

    /// Gives `parent` that child, or changes the one that it has to say the same. What is equal keeps its
    /// spelling.
    void put(const Finder& parent, const Element& child);
    void add(const Element& parent, const Element& child);
    void remove(const Element& element);

private:
    /// For a change to the body of the macro that makes the element.
    void requireShared(const Element& element) const;
    void take(const std::vector<Splice>& splices);

    Draft& draft_;
};

} // namespace rigsight
