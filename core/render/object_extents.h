#pragma once

// 2D and 3D bounding boxes, unoccluded masks and triangles of labelled objects, for annotations.

#include "core/render/assets/triangle_mesh.h"
#include "core/render/passes/hit_buffer.h"

namespace rigsight {

struct Instance;
struct LabelledObject;

/// A 2D bounding box in pixel-edge coordinates: a box over columns 3 and 4 runs from 3 to 5.
using PixelBox = Eigen::AlignedBox2d;

struct VisibleExtent {
    PixelBox box; ///< Empty when no pixel shows the object.
    size_t pixels = 0;
};

/// Returns the visible bounding box and pixel count of each labelled object, indexed like `Scene::objects`.
std::vector<VisibleExtent> visibleExtents(const Scene& scene, const HitBuffer& hits);

/// Returns the object's 2D bounding box without occlusion, clipped at the near limit. It may extend outside
/// the image.
PixelBox amodalBoundingBox(const Scene& scene, const View& view, const LabelledObject& object);

/// Counts the pixels that would show the object without occlusion, in the tiles that touch `region`. Unless
/// `mask` is null, sets those pixels to 255 in it, and the rest of those tiles to 0.
size_t countUnoccludedPixels(const Scene& scene, const View& view, const LabelledObject& object,
                             const PixelBox& region, Image<uint8_t>* mask);

/// Returns the object's tight axis-aligned bounding box in its model's frame, in metres.
Bounds boundsInModel(const Scene& scene, const LabelledObject& object);

/// Returns the instance's tight axis-aligned bounding box in the given frame, in metres.
Bounds tightBounds(const Instance& instance, const Pose& frameFromWorld);

/// Returns the instance's surface as triangles in the given frame. A primitive gets `segments` around each
/// circle.
TriangleMesh trianglesOf(const Instance& instance, const Pose& frameFromWorld, int segments = 32);

/// Projects the edges of a 3D box, centred on its frame and with `size` in metres, through the lens. Returns
/// line segments in pixel-edge coordinates, clipped at the near limit.
std::vector<std::array<Vec2, 2>> edgesOfBox(const View& view, const Pose& opticalFromBox, const Vec3& size);

} // namespace rigsight
