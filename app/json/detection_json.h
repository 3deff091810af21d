#pragma once

// Builds the output of `rigsight detect --json`.

#include "core/analysis/detection/detection_results.h"
#include "core/text/json.h"

namespace rigsight {

/// Accumulates each frame's detections with `add`. `finish` appends the scores and returns the JSON.
class DetectionJson {
public:
    void add(const DetectionResults& detected);
    Json finish(const Scorers& scorers) &&;

private:
    Json all_{{"detections", Json::array()}, {"fused", Json::array()}, {"boxes", Json::array()}};
};

} // namespace rigsight
