#pragma once

// Assigns the frames of a recording to the training, validation and test splits, so that no image appears in
// two splits.

#include "core/datasets/recording/schedule.h"

namespace rigsight {

class Document;
class Randomiser;

class Splits {
public:
    /// If the configuration has no splits, `holdsOut` sets a tenth of the frames aside for validation where
    /// possible. If `document` is null, duplicate frames are not searched for. Throws Failure if there are
    /// too few distinct frames to fill the configured splits.
    Splits(const DatasetSetup& setup, const Schedule& schedule, const DatasetConfig& config,
           const Document* document, const Randomiser* randomiser, bool holdsOut, Diagnostics& problems);

    /// The splits that the configuration names.
    std::vector<std::string> names() const;
    /// The frame's split; empty where the configuration names none.
    std::string of(uint64_t frame) const { return stated_ ? shares_[indexOf(frame)].first : ""; }
    bool isHeldOut(uint64_t frame) const { return !stated_ && !shares_.empty() && indexOf(frame) > 0; }

private:
    size_t indexOf(uint64_t frame) const;
    /// Returns the index of the split at `place`, a cumulative fraction from 0 to 1.
    size_t indexAt(double place) const;

    bool stated_ = false;
    std::vector<std::pair<std::string, double>> shares_; ///< Each split's name and cumulative share.
    /// Each frame's index in `shares_`; empty if every frame is a distinct random scene.
    std::vector<uint8_t> indexOfFrame_;
};

} // namespace rigsight
