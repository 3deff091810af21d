#include "core/render/raycast/mesh_trees.h"

#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

namespace rigsight {

TriangleTree::TriangleTree(std::span<const TriangleMesh* const> meshes) : partBounds(meshes.size()) {
    constexpr float farthest = 1.8e18F; // Embree also ignores triangles beyond this
    std::vector<std::pair<uint32_t, uint32_t>> partsAndFaces;
    std::vector<Vec3f> centres;
    for (uint32_t part = 0; part < meshes.size(); ++part) {
        const TriangleMesh& mesh = *meshes[part];
        for (uint32_t face = 0; face < mesh.triangles.size(); ++face) {
            Box3f box;
            bool sound = true;
            for (const uint32_t corner : mesh.triangles[face]) {
                box.extend(mesh.positions[corner]);
                sound &= (mesh.positions[corner].array().abs() < farthest).all();
            }
            if (sound) {
                partsAndFaces.emplace_back(part, face);
                centres.emplace_back(box.center());
                partBounds[part].extend(box);
            }
        }
    }
    const std::vector<uint32_t> order = compactOrder(centres);

    leaves.resize((order.size() + packetSize - 1) / packetSize);
    std::vector<Box3f> bounds(leaves.size());
    for (size_t i = 0; i < order.size(); ++i) {
        Leaf& leaf = leaves[i / packetSize];
        const auto [part, face] = partsAndFaces[order[i]];
        const TriangleMesh& mesh = *meshes[part];
        leaf.part[i % packetSize] = part;
        leaf.face[i % packetSize] = face;
        for (size_t corner = 0; corner < 3; ++corner) {
            const Vec3f& position = mesh.positions[mesh.triangles[face][corner]];
            bounds[i / packetSize].extend(position);
            for (int axis = 0; axis < 3; ++axis)
                leaf.corners[corner][axis][i % packetSize] = position[axis];
        }
    }
    boxes = BoxTree(std::move(bounds));
}

const MeshTrees& MeshTrees::joined(const std::vector<const MeshTrees*>& parts) {
    const std::scoped_lock lock(parts.front()->joinedMutex_);
    std::unique_ptr<const MeshTrees>& whole = parts.front()->joined_[parts];
    if (!whole) {
        std::vector<const TriangleMesh*> meshes;
        for (const MeshTrees* part : parts)
            meshes.insert(meshes.end(), part->meshes_.begin(), part->meshes_.end());
        whole = std::make_unique<const MeshTrees>(std::move(meshes));
    }
    return *whole;
}

void MeshTrees::build() const {
    std::call_once(once_, [this] {
        tbb::this_task_arena::isolate([this] {
            tbb::parallel_invoke([this] { beams_.emplace(meshes_); }, [this] { embree_.emplace(meshes_); });
        });
        built_ = true;
    });
}

} // namespace rigsight
