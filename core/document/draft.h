#pragma once

#include "core/document/document.h"

namespace rigsight {

/// Builds one edit in several steps on a copy of the document's text, reading it again after each,
/// so that every step sees where the last one left things.
class Draft {
public:
    Draft(const Document& document, std::string label);

    const SourceSet& sources() const { return sources_; }
    const World& world() const { return *snapshot_.world; }
    /// The errors that the steps so far have brought in.
    std::vector<Diagnostic> newErrors() const;

    /// Takes splices that were all measured against `sources()` as it is now.
    void add(std::vector<Splice> splices);
    const Edit& edit() const { return edit_; }

private:
    const Document& document_;
    SourceSet sources_;
    Snapshot snapshot_;
    Edit edit_;
};

} // namespace rigsight
