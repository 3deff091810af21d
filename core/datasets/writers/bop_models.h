#pragma once

#include "core/datasets/frame_files.h"
#include "core/world/world.h"

namespace rigsight {

class Scene;

/// BOP's objects: one for each shape of each class, however many models have it.
class BopModels {
public:
    /// `scene` must outlive this.
    explicit BopModels(const Scene& scene);

    int idOf(const Box& box) const { return ids_.at({box.model, box.id.label}); }
    /// Their meshes and `models_info.json`.
    void addTo(FrameFiles& files) const;

private:
    const Scene& scene_;
    std::map<std::pair<std::string, ClassId>, int> ids_;
    std::map<int, size_t> objects_; ///< For each id, one of the scene's.
};

} // namespace rigsight
