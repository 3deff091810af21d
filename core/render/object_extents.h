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

/// The bounds of the whole object as if nothing hid it, cut at the near limit. They may reach outside the
/// image.
PixelBox fullExtent(const Scene& scene, const View& view, const LabelledObject& object);

/// How many pixels within `region` would show the object if nothing hid it. Sets them to 255 in `mask`, if
/// any.
size_t traceAlone(const Scene& scene, const View& view, const LabelledObject& object, const PixelBox& region,
                  Image<uint8_t>* mask);

/// The tightest box around the object along its model's axes, in the model's frame.
Bounds boundsInModel(const Scene& scene, const LabelledObject& object);

/// The tightest box around an instance, along the axes of another frame.
Bounds tightBounds(const Instance& instance, const Pose& frameFromWorld);

/// A straight line in the optical frame as the lens shows what lies beyond the near limit: `take` is given
/// the ends of each short piece, in pixel edges.
void traceLine(const View& view, const Vec3& from, const Vec3& to,
               const std::function<void(const Vec2&, const Vec2&)>& take);

} // namespace rigsight
