#pragma once

#include "core/source/span.h"

#include <string>
#include <vector>

namespace rigsight {

class SourceSet;

/// Replaces a span of one file with new text.
struct Splice {
    Span span;
    std::string text;
};

/// One step of undo. Its splices apply in order, each to the text that the earlier ones left,
/// so two edits join by appending.
struct Edit {
    std::string label;
    std::vector<Splice> splices;

    /// Appends splices that were all measured against the same text and do not overlap.
    void addTogether(std::vector<Splice> together);
};

/// Applies all splices or, throwing Failure, none. Returns the edit that undoes this one.
Edit applyEdit(SourceSet& sources, const Edit& edit);

} // namespace rigsight
