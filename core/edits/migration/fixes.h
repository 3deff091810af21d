#pragma once

// Checks a document, and applies the automatic fixes for its problems.

#include "core/check/check.h"
#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"

namespace rigsight {

std::vector<Problem> problemsOf(const Document& document, const Target& target);

/// Returns the edit that fixes one problem, which must be from the document's current state. Throws Failure.
Edit applyFix(const Document& document, const Target& target, const Problem& problem,
              EditConsent consent = {});

/// Returns one edit that fixes every `wanted` problem, checking the document again after each fix. `report`
/// gets a note for each fix that is made, and a warning for each that is refused.
Edit fixAll(const Document& document, const Target& target, const std::function<bool(const Problem&)>& wanted,
            EditConsent consent, Diagnostics& report);

} // namespace rigsight
