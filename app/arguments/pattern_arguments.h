#pragma once

#include "app/verb.h"
#include "core/perception/markers/patterns.h"

namespace rigsight {

/// The options that describe a marker or a board.
class PatternArguments {
public:
    /// The verb's `own` options, then these. Their help gives the values of `usual`.
    std::vector<Option> after(std::vector<Option> own, const PatternSpec& usual = {});
    bool isGiven() const { return !(id_ + size_ + dictionary_ + squares_).empty(); }
    /// Throws UsageError.
    PatternSpec specOf(const std::string& kind) const;

private:
    PatternSpec usual_;
    std::string id_, size_, dictionary_, squares_;
};

} // namespace rigsight
