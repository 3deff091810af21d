#pragma once

#include "core/model/entity.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

/// An element or value in the XML of an entity. Unlike a pointer, it outlives a re-read.
struct Place {
    Entity entity; ///< Nothing stands for the opened file's `<world>`, or else its root.
    ElementPath path;
    bool inInclude = false; ///< The path starts at the `<include>` that brings the entity in.
    bool inWorld = false;   ///< With no entity: the `<world>`, which there must be, whichever file holds it.

    Place below(std::string_view morePath) const;
};

struct Written {
    const Element& element;
    int tree;
};

/// Where the place's path starts. Throws Failure for an entity that is gone or is in no file.
Written writtenOf(const World& world, const Place& place);

/// Where a top-level model or light goes: the world, whichever file holds it, or else the opened file's root.
Place topPlaceOf(const World& world);
/// What puts a model into the world: its `<include>`, or else the `<model>` itself.
Place placeOfModel(const World& world, const Entity& model);

} // namespace rigsight
