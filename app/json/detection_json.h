#pragma once

#include "core/analysis/detection/detection_results.h"
#include "core/text/json.h"

namespace rigsight {

/// What `detect --json` prints.
class DetectionJson {
public:
    void add(const DetectionResults& detected);
    Json finish(const Scorers& scorers) &&;

private:
    Json all_{{"detections", Json::array()}, {"fused", Json::array()}, {"boxes", Json::array()}};
};

} // namespace rigsight
