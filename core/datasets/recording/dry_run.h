#pragma once

#include "core/base/diagnostic.h"
#include "core/sensors/reading.h"

namespace rigsight {

class RecordingPlan;

/// What a few frames, recorded in earnest and thrown away, say of them all.
struct DryRun {
    SharedImage<Rgb8> sheet; ///< Null where there is no camera.
    uint64_t frames = 0;
    double bytes = 0, seconds = 0;

    /// "1000 frames, about 1.2 GB and 3 min"
    std::string text() const;
};

/// Tries at most `frames` frames, and fewer once `patience` seconds have passed. Throws Failure.
DryRun runDryRun(const RecordingPlan& plan, size_t frames, double patience, Diagnostics& problems);

} // namespace rigsight
