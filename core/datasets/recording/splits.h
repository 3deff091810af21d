#pragma once

// Which frames of a recording train, validate and test. No image of one split recurs in another.

#include "core/datasets/recording/schedule.h"

namespace rigsight {

class Document;
class Randomiser;

class Splits {
public:
    /// With no splits in the configuration, `holdsOut` sets a tenth of the frames aside for validation, where
    /// that can be done. With no `document`, frames are not compared. Throws Failure when too few frames
    /// differ to fill the configuration's splits.
    Splits(const DatasetSetup& setup, const Schedule& schedule, const DatasetConfig& datasetConfig,
           const Document* document, const Randomiser* randomiser, bool holdsOut, Diagnostics& problems);

    /// The splits that the configuration names.
    std::vector<std::string> names() const;
    /// The frame's split; empty where the configuration names none.
    std::string of(uint64_t frame) const { return stated_ ? shares_[indexOf(frame)].first : ""; }
    bool isHeldOut(uint64_t frame) const { return !stated_ && !shares_.empty() && indexOf(frame) > 0; }

private:
    size_t indexOf(uint64_t frame) const;
    /// `place` is from 0 to 1.
    size_t indexAt(double place) const;

    bool stated_ = false;
    std::vector<std::pair<std::string, double>> shares_; ///< Each split's name and cumulative share.
    std::vector<uint8_t> indexOfFrame_;                  ///< Empty where each frame is a scene of its own.
};

} // namespace rigsight
