#pragma once

// The acceleration structures of a mesh.

#include "core/render/raycast/box_tree.h"
#include "core/render/raycast/embree_caster.h"

#include <atomic>
#include <mutex>

namespace rigsight {

/// A mesh's triangles in leaves of sixteen neighbours, with a bounding volume hierarchy over the leaves.
struct TriangleTree {
    explicit TriangleTree(const TriangleMesh& mesh);

    struct Leaf {
        /// Indexed by corner, then axis. The last leaf is padded with degenerate triangles.
        alignas(64) std::array<std::array<Packet<float>, 3>, 3> corners;
        Packet<uint32_t> face;
    };
    std::vector<Leaf> leaves;
    BoxTree boxes; ///< Holds one box for each leaf.
};

/// A mesh's bounding volume hierarchies, built on first use and shared by all its instances.
class MeshTrees {
public:
    /// `mesh` must outlive this.
    explicit MeshTrees(const TriangleMesh& mesh) : mesh_(mesh) {}

    /// Builds both trees. Thread-safe, and later calls do nothing.
    void build() const;
    bool isBuilt() const { return built_; }

    /// Call `build` before either of these.
    const TriangleTree& forBeams() const { return *beams_; }
    const EmbreeMesh& forEmbree() const { return *embree_; }

private:
    const TriangleMesh& mesh_;
    mutable std::once_flag once_;
    mutable std::atomic<bool> built_ = false;
    mutable std::optional<TriangleTree> beams_;
    mutable std::optional<EmbreeMesh> embree_;
};

} // namespace rigsight
