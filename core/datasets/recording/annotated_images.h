#pragma once

#include "core/datasets/dataset_frame.h"

namespace rigsight {

struct AnnotationOptions {
    bool solids, uprights;
    double smallestSide; ///< In pixels.
    double leastVisible; ///< Above 0, the measurement must be amodal.
};

/// The annotated images in a measurement of that scene: one for each camera that the sensor has.
/// They share what they can with the `earlier` ones of that scene.
std::vector<AnnotatedImage> annotatedImagesOf(const Scene& scene, const std::string& stem,
                                              const Measurement& measurement,
                                              const AnnotationOptions& options,
                                              std::span<const SensorSample> earlier = {});

} // namespace rigsight
