#include "core/render/raycast/mesh_trees.h"

#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

namespace rigsight {

void MeshTrees::build() const {
    std::call_once(once_, [this] {
        tbb::this_task_arena::isolate([this] {
            tbb::parallel_invoke([this] { beams_.emplace(mesh_); }, [this] { embree_.emplace(mesh_); });
        });
        built_ = true;
    });
}

} // namespace rigsight
