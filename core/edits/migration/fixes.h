#pragma once

#include "core/check/check.h"
#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"

namespace rigsight {

std::vector<Problem> problemsOf(const Document& document, const Target& target);

/// For a problem of the document as it stands. Throws Failure.
Edit applyFix(const Document& document, const Target& target, const Problem& problem,
              EditConsent consent = {});

/// One edit with the fix of each `wanted` problem, checking again after each. `report` gets a note for each
/// that is made, and a warning for each that is refused.
Edit fixAll(const Document& document, const Target& target, const std::function<bool(const Problem&)>& wanted,
            EditConsent consent, Diagnostics& report);

} // namespace rigsight
