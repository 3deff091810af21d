#pragma once

#include "core/source/edit.h"
#include "core/source/element_path.h"

namespace rigsight {

/// Sets the value at `path` below `root` where it was written, or adds it with the elements on the way.
/// Throws Failure.
std::vector<Splice> splicesToSet(const SourceSet& sources, const Element& root, const ElementPath& path,
                                 const std::string& text);

/// Removes the value at `path`, with the parents that would hold nothing else.
std::vector<Splice> splicesToUnset(const SourceSet& sources, const Element& root, const ElementPath& path);

} // namespace rigsight
