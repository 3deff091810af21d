#pragma once

#include "core/render/hit_buffer.h"

#include <optional>

namespace rigsight {

struct Instance;
struct LabelledObject;

/// A rectangle in pixel edges: one over columns 3 and 4 runs from 3 to 5.
using PixelBox = Eigen::AlignedBox2d;

struct VisibleExtent {
    PixelBox box; ///< Empty when no pixel shows the object.
    size_t pixels = 0;
};

/// What can be seen of each of the scene's labelled objects.
std::vector<VisibleExtent> visibleExtents(const Scene& scene, const HitBuffer& hits);

/// The bounds of the whole object as if nothing hid it: cut at the near limit, then clamped to the image.
PixelBox fullExtent(const Scene& scene, const View& view, const LabelledObject& object);

/// The tightest box around the object along its model's axes, in the model's frame.
Bounds boundsInModel(const Scene& scene, const LabelledObject& object);

/// The tightest box around an instance, along the axes of another frame.
Bounds tightBounds(const Instance& instance, const Pose& frameFromWorld);

/// The part of a segment that lies beyond the view's near limit, in the optical frame.
std::optional<std::array<Vec3, 2>> beyondNear(const View& view, const Vec3& from, const Vec3& to);

} // namespace rigsight
