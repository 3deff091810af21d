#pragma once

// Stable references to elements and values in a document's XML.

#include "core/model/entity.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

/// An element or value in the XML of an entity. Unlike a pointer, it stays valid when the files are read
/// again.
struct Place {
    /// The kind `Nothing` means the opened file's `<world>`, or its root if it has no world.
    Entity entity;
    ElementPath path;
    bool inInclude = false; ///< If true, the path starts at the `<include>` that adds the entity.
    /// If true and there is no entity, the path starts at the `<world>`, whichever file holds it. The world
    /// must exist.
    bool inWorld = false;

    Place below(std::string_view morePath) const;
};

/// An element of the source files, and the index of its tree in `World::trees`.
struct SourceElement {
    const Element& element;
    int tree;
};

/// Returns the element at which the place's path starts. Throws Failure if the entity no longer exists or is
/// not written in any file.
SourceElement sourceElementOf(const World& world, const Place& place);

/// Returns the parent for a top-level model or light: the `<world>`, whichever file holds it, or else the
/// opened file's root.
Place topPlaceOf(const World& world);
/// Returns the element that adds a model to the world: its `<include>`, or else the `<model>` itself.
Place placeOfModel(const World& world, const Entity& model);

} // namespace rigsight
