#pragma once

#include "core/datasets/dataset_frame.h"

namespace rigsight {

struct ShotOptions {
    bool solids, uprights;
    double smallestSide; ///< In pixels.
    double leastVisible; ///< Above 0, the measurement must be amodal.
};

/// The annotated pictures in a measurement of that scene: one for each camera that the sensor has.
/// They share what they can with the `earlier` ones of that scene.
std::vector<Shot> shotsOf(const Scene& scene, const std::string& stem, const Measurement& measurement,
                          const ShotOptions& options, std::span<const Firing> earlier = {});

} // namespace rigsight
