#pragma once

#include "core/datasets/json.h"
#include "core/run/detection/perceived.h"

namespace rigsight {

/// What `detect --json` prints.
class DetectionJson {
public:
    void add(const Perceived& perceived);
    Json finish(const Scorers& scorers) &&;

private:
    Json all_{{"detections", Json::array()}, {"fused", Json::array()}, {"boxes", Json::array()}};
};

} // namespace rigsight
