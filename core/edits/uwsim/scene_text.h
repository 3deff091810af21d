#pragma once

// Low-level text edits of a UWSim scene.

#include "core/edits/draft/draft.h"

namespace rigsight {

/// Changes the text of a UWSim scene, keeping elements in the order that its DTD requires. Elements are
/// passed as functions that find them, because each step reads the scene again. All steps can throw Failure.
class SceneText {
public:
    using Finder = std::function<const Element*()>;

    explicit SceneText(Draft& draft) : draft_(draft) {}

    Finder scene() const;
    Finder of(const Entity& entity) const;
    static Finder childOf(Finder parent, std::string tag);

    /// Adds `child` to `parent`, or updates the existing child with that tag to match. Equal values keep
    /// their original text.
    void put(const Finder& parent, const Element& child);
    void add(const Element& parent, const Element& child);
    void remove(const Element& element);

private:
    /// Throws Failure unless the user has consented to changing the macro that generates the element.
    void requireShared(const Element& element) const;
    void take(const std::vector<Splice>& splices);

    Draft& draft_;
};

} // namespace rigsight
