#pragma once

#include "core/render/assets/triangle_mesh.h"

namespace rigsight {

/// One way for a solid to lie still on a level surface.
struct RestingPose {
    Vec3 down;     ///< In the solid's frame.
    double chance; ///< That it comes to rest so: the share of orientations that roll there, over the height
                   ///< of its centre of mass.
};

struct ConvexSolid {
    std::vector<Vec3> corners; ///< Of its convex hull.
    std::vector<RestingPose> restingPoses;
};

/// The solid is taken to be of one density. One whose surface is not closed weighs as its hull does.
ConvexSolid convexSolidOf(const TriangleMesh& mesh);

/// Adds the positions and triangles of `more`.
void appendTriangles(TriangleMesh& mesh, const TriangleMesh& more);

} // namespace rigsight
