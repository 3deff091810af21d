#pragma once

// Convex hulls and stable resting poses of meshes, so that scattered objects lie as if dropped.

#include "core/render/assets/triangle_mesh.h"

namespace rigsight {

/// One way for a solid to lie still on a level surface.
struct RestingPose {
    Vec3 down; ///< The unit vector that points down, in the solid's frame.
    /// The probability of this pose. It is proportional to the fraction of orientations that roll to it,
    /// divided by the height of the centre of mass.
    double chance;
};

struct ConvexSolid {
    std::vector<Vec3> corners; ///< The vertices of the convex hull.
    std::vector<RestingPose> restingPoses;
};

/// Computes a mesh's hull and resting poses, assuming uniform density. A mesh that is not closed gets its
/// hull's centre of mass.
ConvexSolid convexSolidOf(const TriangleMesh& mesh);

/// Adds the positions and triangles of `more`.
void appendTriangles(TriangleMesh& mesh, const TriangleMesh& more);

} // namespace rigsight
