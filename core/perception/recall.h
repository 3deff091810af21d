#pragma once

// A detector's recall, broken down by range, occlusion and ambient temperature.

#include "core/perception/scoring.h"

namespace rigsight {

class RecallBands {
public:
    struct Band {
        double from, to;
        size_t objects = 0, found = 0;

        double recall() const { return static_cast<double>(found) / static_cast<double>(objects); }
    };
    /// Keyed by each band's lower end. Bands with no objects are absent.
    using Bands = std::map<double, Band>;

    void add(const MatchResult& matchResult);

    Bands byRange;   ///< In metres.
    Bands byHidden;  ///< The occluded fraction of the object, from 0 to 1.
    Bands byAmbient; ///< In kelvin.
};

} // namespace rigsight
