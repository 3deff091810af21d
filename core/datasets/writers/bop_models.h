#pragma once

// Assigns BOP object ids to a scene's labelled objects, and writes their meshes.

#include "core/datasets/dataset_frame.h"
#include "core/datasets/frame_files.h"

namespace rigsight {

class Scene;

/// The objects of a BOP dataset: one for each distinct shape in each class, however many models have that
/// shape.
class BopModels {
public:
    /// `scene` must outlive this.
    explicit BopModels(const Scene& scene);

    int idOf(const Box& box) const { return placed_.at({box.model, box.id.label}).id; }
    /// Returns the world pose of the object's exported mesh. The mesh is attached to a link, because a joint
    /// may move the whole object within its model.
    Pose worldFromModel(const Annotation& object) const {
        return object.worldFromLink * placed_.at({object.box.model, object.box.id.label}).linkFromModel;
    }
    /// Adds the meshes and `models_info.json` to `models/` and `models_eval/`.
    void addTo(FrameFiles& files) const;

private:
    const Scene& scene_;
    struct Placed {
        int id;
        Pose linkFromModel;
    };
    /// Each object's BOP id and pose, by model id and label.
    std::map<std::pair<std::string, ClassId>, Placed> placed_;
    /// For each BOP id, the index of one scene object with that shape.
    std::map<int, size_t> objects_;
};

} // namespace rigsight
