#pragma once

// The report for a design review: how a robot's sensors meet its requirements, and how other layouts would.

#include "core/document/document.h"
#include "core/model/kinematics/placement.h"
#include "core/model/requirement.h"

namespace rigsight {

struct ReviewedLayout {
    std::string title;
    Document document; ///< With its assets loaded.
};

/// Returns HTML for `htmlPageOf`. It describes the first layout, and compares it with the others. The last is
/// the current one. There must be a requirement. Throws Failure.
std::string designReviewOf(std::span<const ReviewedLayout> layouts, std::span<const Requirement> requirements,
                           const Overrides& overrides = {});

} // namespace rigsight
