#pragma once

// The acceleration structures of a mesh.

#include "core/render/raycast/box_tree.h"
#include "core/render/raycast/embree_caster.h"

#include <atomic>
#include <map>
#include <mutex>

namespace rigsight {

/// A mesh's triangles in leaves of sixteen neighbours, with a bounding volume hierarchy over the leaves.
struct TriangleTree {
    /// Each of the meshes is one part.
    explicit TriangleTree(std::span<const TriangleMesh* const> meshes);

    struct Leaf {
        /// Indexed by corner, then axis. The last leaf is padded with degenerate triangles.
        alignas(64) std::array<std::array<Packet<float>, 3>, 3> corners;
        Packet<uint32_t> face; ///< Counts within its part.
        Packet<uint32_t> part;
    };
    std::vector<Leaf> leaves;
    BoxTree boxes; ///< Holds one box for each leaf.
    std::vector<Box3f> partBounds;
};

/// A mesh's bounding volume hierarchies, built on first use and shared by all its instances.
class MeshTrees {
public:
    /// `mesh` must outlive this.
    explicit MeshTrees(const TriangleMesh& mesh) : meshes_{&mesh} {}
    explicit MeshTrees(std::vector<const TriangleMesh*> meshes) : meshes_(std::move(meshes)) {}

    /// Returns the trees of all the parts' meshes together. The first part keeps them, so the others must
    /// live as long as it does. Thread-safe.
    static const MeshTrees& joined(const std::vector<const MeshTrees*>& parts);

    /// Builds both trees. Thread-safe, and later calls do nothing.
    void build() const;
    bool isBuilt() const { return built_; }

    /// Call `build` before either of these.
    const TriangleTree& forBeams() const { return *beams_; }
    const EmbreeMesh& forEmbree() const { return *embree_; }

private:
    std::vector<const TriangleMesh*> meshes_;
    mutable std::once_flag once_;
    mutable std::atomic<bool> built_ = false;
    mutable std::optional<TriangleTree> beams_;
    mutable std::optional<EmbreeMesh> embree_;
    mutable std::mutex joinedMutex_;
    mutable std::map<std::vector<const MeshTrees*>, std::unique_ptr<const MeshTrees>> joined_;
};

} // namespace rigsight
