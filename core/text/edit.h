#pragma once

// Undoable edits to the text of source files.

#include "core/text/span.h"

#include "core/base/files/files.h"
#include <memory>
#include <string>
#include <vector>

namespace rigsight {

struct TrialReading;

class SourceSet;

/// Replaces a span of one file with new text.
struct Splice {
    Span span;
    std::string text;
};

/// One undo step. Each splice applies to the text that the earlier ones left, so two edits can be combined by
/// appending their splices.
struct Edit {
    std::string label;
    std::vector<Splice> splices;
    /// The source of any files that were opened or created while the edit was computed. May be null.
    std::shared_ptr<const SourceSet> laterFiles;
    /// Notes for the user on the edit's side effects, or on how the request was interpreted.
    std::vector<std::string> remarks;
    /// New meshes and images that the edited text refers to. They are written before the edit is applied,
    /// since the previews need them, and undo leaves them.
    std::vector<FileContent> assets;
    /// What was read when the edit was tried out, which saves reading it again. May be null.
    std::shared_ptr<const TrialReading> trial;

    /// Appends splices that were all measured against the same text and do not overlap.
    void addTogether(std::vector<Splice> together);
};

/// Returns the shortest single splice that changes a file's content to `text`.
Splice minimalSplice(const SourceSet& sources, FileId file, std::string_view text);

/// Applies all the splices, or throws Failure and applies none. Returns the edit that undoes this one.
Edit applyEdit(SourceSet& sources, const Edit& edit);

} // namespace rigsight
