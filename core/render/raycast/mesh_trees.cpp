#include "core/render/raycast/mesh_trees.h"

#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

namespace rigsight {

TriangleTree::TriangleTree(const TriangleMesh& mesh) {
    constexpr float farthest = 1.8e18F; // Embree also ignores triangles beyond this
    std::vector<uint32_t> faces;
    std::vector<Vec3f> centres;
    faces.reserve(mesh.triangles.size());
    centres.reserve(mesh.triangles.size());
    for (uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        Box3f box;
        bool sound = true;
        for (const uint32_t corner : mesh.triangles[face]) {
            box.extend(mesh.positions[corner]);
            sound &= (mesh.positions[corner].array().abs() < farthest).all();
        }
        if (sound) {
            faces.push_back(face);
            centres.emplace_back(box.center());
        }
    }
    const std::vector<uint32_t> order = compactOrder(centres);

    leaves.resize((order.size() + packetSize - 1) / packetSize);
    std::vector<Box3f> bounds(leaves.size());
    for (size_t i = 0; i < order.size(); ++i) {
        Leaf& leaf = leaves[i / packetSize];
        const uint32_t face = leaf.face[i % packetSize] = faces[order[i]];
        for (size_t corner = 0; corner < 3; ++corner) {
            const Vec3f& position = mesh.positions[mesh.triangles[face][corner]];
            bounds[i / packetSize].extend(position);
            for (int axis = 0; axis < 3; ++axis)
                leaf.corners[corner][axis][i % packetSize] = position[axis];
        }
    }
    boxes = BoxTree(std::move(bounds));
}

void MeshTrees::build() const {
    std::call_once(once_, [this] {
        tbb::this_task_arena::isolate([this] {
            tbb::parallel_invoke([this] { beams_.emplace(mesh_); }, [this] { embree_.emplace(mesh_); });
        });
        built_ = true;
    });
}

} // namespace rigsight
