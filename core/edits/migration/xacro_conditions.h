#pragma once

// Keeps the xacro conditions and expressions that porting would otherwise replace with their present outcome.
// Porting works on one expansion of the file, so the element is ported again for each other outcome, and the
// results that differ are written under `<xacro:if>`.

#include "core/text/edit.h"
#include "core/text/xml/element.h"

#include <functional>
#include <optional>
#include <set>

namespace rigsight {

/// Ports the element again, as if the given parts of its source were replaced. Each replacement is as long as
/// the text that it replaces, so all spans stay valid. Returns nullopt if the file then cannot be read.
using PortAgain = std::function<std::optional<std::vector<Splice>>(const std::vector<Splice>& replacements)>;

struct ConditionalSplices {
    std::vector<Splice> splices;
    /// The expressions that affected the old element, but that the new text does not follow.
    std::set<std::string> frozen;
};

/// `splices` port `original` as it expands now. The result expands to the same, and also follows the
/// conditions and expressions in the text that it replaces.
ConditionalSplices keepXacroConditions(const SourceSet& sources, const Element& original,
                                       const std::vector<Splice>& splices, const PortAgain& portAgain);

/// The start of a comment that holds replaced text.
constexpr std::string_view replacedTextHeading = "Before the migration";

} // namespace rigsight
