#pragma once

// Changes to an included SDF model that leave its file alone: entries in the `<experimental:params>` of
// the include.

#include "core/document/place.h"
#include "core/text/edit.h"

namespace rigsight {

// Each gives an entry that still lacks its `element_id`. `owner` is the entity's element.
/// An empty `text` removes the value.
Element entryToSet(const Element& owner, const ElementPath& path, const std::optional<std::string>& text);
Element entryToAppend(Element child);
Element entryToRemove(const Element& owner);

/// Adds the entry to the nearest include around the entity that may be written and is read only once; and
/// that is in `file`, unless that is `noFile`. Empty when there is none.
std::optional<Splice> spliceForOverride(const SourceSet& sources, const World& world, const Entity& entity,
                                        Element entry, FileId file);

/// For an element of the tree that an override supplies: the span of all that would be left empty without it.
/// Empty for any other element.
std::optional<Span> spanOfOverride(const SourceSet& sources, const World& world, int tree,
                                   const Element& element);

} // namespace rigsight
