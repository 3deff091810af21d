#pragma once

#include "core/text/span.h"

#include <memory>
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
    /// Where to get the files that were opened or created while the edit was worked out. May be null.
    std::shared_ptr<const SourceSet> laterFiles;
    /// What it does beyond what was asked, or how it was understood; each is worth telling the user.
    std::vector<std::string> remarks;

    /// Appends splices that were all measured against the same text and do not overlap.
    void addTogether(std::vector<Splice> together);
};

/// The one splice, as short as can be, that gives a file that text.
Splice spliceTowards(const SourceSet& sources, FileId file, std::string_view text);

/// Applies all splices or, throwing Failure, none. Returns the edit that undoes this one.
Edit applyEdit(SourceSet& sources, const Edit& edit);

} // namespace rigsight
