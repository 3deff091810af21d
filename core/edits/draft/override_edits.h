#pragma once

// Changes an included SDF model without changing its file, by writing override entries in the include's
// `<experimental:params>`.

#include "core/document/place.h"
#include "core/text/edit.h"

namespace rigsight {

/// Returns an entry, without its `element_id`, that sets the value at `path` or removes it if `text` is
/// nullopt. `owner` is the entity's element.
Element entryToSet(const Element& owner, const ElementPath& path, const std::optional<std::string>& text);

/// Returns a splice that adds the entry to the entity's nearest enclosing include that is editable and is
/// read only once. Unless `file` is `noFile`, the include must also be in `file`. Returns nullopt if there is
/// none.
std::optional<Splice> spliceForOverride(const SourceSet& sources, const World& world, const Entity& entity,
                                        Element entry, FileId file);

/// Returns the span to delete in order to remove an element that an override supplies, including the parents
/// that would be left empty. Returns nullopt for any other element.
std::optional<Span> spanOfOverride(const SourceSet& sources, const World& world, int tree,
                                   const Element& element);

} // namespace rigsight
