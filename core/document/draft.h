#pragma once

#include "core/document/document.h"
#include "core/document/edit_consent.h"
#include "core/document/value_edits.h"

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

    /// Takes the first of the landings, measured against `sources()` as it is now, that changes no more
    /// than `path` in the sensor `subjectId` and what the user has agreed to. Throws Failure when none does.
    void landOn(const std::vector<Landing>& landings, const std::string& subjectId, const ElementPath& path,
                EditConsent consent);
    const Edit& edit() const { return edit_; }

private:
    const Document& document_;
    SourceSet sources_;
    Snapshot snapshot_;
    Edit edit_;
};

} // namespace rigsight
