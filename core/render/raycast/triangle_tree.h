#pragma once

// The acceleration structure that the beam rasteriser uses for a mesh.

#include "core/render/assets/triangle_mesh.h"
#include "core/render/raycast/box_tree.h"

namespace rigsight {

/// A mesh's triangles in leaves of eight neighbours, with a bounding volume hierarchy over the leaves.
struct TriangleTree {
    explicit TriangleTree(const TriangleMesh& mesh);

    struct Leaf {
        /// Indexed by corner, then axis. The last leaf is padded with degenerate triangles.
        alignas(32) std::array<std::array<Octet<float>, 3>, 3> corners;
        Octet<uint32_t> face;
    };
    std::vector<Leaf> leaves;
    BoxTree boxes; ///< Holds one box for each leaf.
};

} // namespace rigsight
