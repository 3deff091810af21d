#pragma once

// Produces ground-truth labels: segmentation images and bounding boxes.

#include "core/render/passes/hit_buffer.h"
#include "core/sensors/camera_view.h"

namespace rigsight {

/// Returns the class and instance at each pixel. Unlabelled objects occlude others and read zero.
SharedImage<LabelPixel> labelsOf(const Capture& capture, const View& view);
Image<LabelPixel> labelsOf(const Scene& scene, const HitBuffer& hits);

enum class BoxStyle { Visible, Full, Solid };

/// One box for each labelled object with a visible pixel, to be shown on `image`.
BoxesReading boxesOf(const Capture& capture, const View& view, BoxStyle style, ImageReading image);

/// Adds visible bounding boxes and masks for `image`, if the capture's options ask for annotations.
void annotateIfAsked(const Capture& capture, const View& view, const ImageReading& image,
                     std::vector<Reading>& readings);

} // namespace rigsight
