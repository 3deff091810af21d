#pragma once

// Builds annotated images from a camera's measurement.

#include "core/datasets/dataset_frame.h"

namespace rigsight {

struct AnnotationOptions {
    bool solids, uprights;
    double minBoxSide; ///< Boxes with a side shorter than this many pixels are dropped.
    /// Objects whose visible fraction is below this are dropped. A value above 0 requires an amodal
    /// measurement.
    double minVisibleFraction;
};

/// Returns one annotated image for each of the sensor's cameras in a measurement of `scene`. An instance mask
/// is shared with the `earlier` samples of the same scene if it would be identical.
std::vector<AnnotatedImage> annotatedImagesOf(const Scene& scene, const std::string& stem,
                                              const Measurement& measurement,
                                              const AnnotationOptions& options,
                                              std::span<const SensorSample> earlier = {});

} // namespace rigsight
