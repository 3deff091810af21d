#pragma once

#include "core/render/assets/triangle_mesh.h"
#include "core/render/passes/hit_buffer.h"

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

/// Its surface as triangles in another frame, with `segments` around each circle of a primitive.
TriangleMesh trianglesOf(const Instance& instance, const Pose& frameFromWorld, int segments = 32);

/// A box's edges as the lens shows what lies beyond the near limit: short pieces, in pixel edges.
std::vector<std::array<Vec2, 2>> edgesOfBox(const View& view, const Pose& opticalFromBox, const Vec3& size);

} // namespace rigsight
