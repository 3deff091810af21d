#pragma once

#include "core/perception/scoring.h"

namespace rigsight {

/// How many objects were found, by what made them hard to find.
class RecallBands {
public:
    struct Band {
        double from, to;
        size_t objects = 0, found = 0;

        double recall() const { return static_cast<double>(found) / static_cast<double>(objects); }
    };
    /// By their lower ends. Only those with an object are there.
    using Bands = std::map<double, Band>;

    void add(const MatchResult& matchResult);

    Bands byRange;   ///< In metres.
    Bands byHidden;  ///< The share of the object that something hides.
    Bands byAmbient; ///< In kelvin.
};

} // namespace rigsight
