#pragma once

#include "core/source/edit.h"
#include "core/source/element_path.h"

namespace rigsight {

/// One way to give a place a value.
struct Landing {
    std::vector<Splice> splices;
    /// The xacro expression that it would overwrite; empty when it only changes plain text.
    std::string expression;
};

/// The ways to set the value at `path` below `root`: first where it was written, then at each place that
/// hands it on. A missing value is added, with the elements on the way. Throws Failure.
std::vector<Landing> landingsFor(const SourceSet& sources, const Element& root, const ElementPath& path,
                                 const std::string& text);

/// Removes the value at `path`, with the parents that would hold nothing else.
std::vector<Splice> splicesToUnset(const SourceSet& sources, const Element& root, const ElementPath& path);

} // namespace rigsight
