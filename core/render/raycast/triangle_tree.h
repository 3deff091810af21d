#pragma once

#include "core/render/assets/triangle_mesh.h"
#include "core/render/raycast/box_tree.h"

namespace rigsight {

/// A mesh's triangles in octets of neighbours, which can be found by place.
struct TriangleTree {
    explicit TriangleTree(const TriangleMesh& mesh);

    struct Leaf {
        /// By corner, then axis. The last leaf is filled up with triangles of no area.
        alignas(32) std::array<std::array<Octet<float>, 3>, 3> corners;
        Octet<uint32_t> face;
    };
    std::vector<Leaf> leaves;
    BoxTree boxes; ///< One for each leaf.
};

} // namespace rigsight
