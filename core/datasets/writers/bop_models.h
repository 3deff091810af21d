#pragma once

#include "core/datasets/dataset_frame.h"
#include "core/datasets/frame_files.h"

namespace rigsight {

class Scene;

/// BOP's objects: one for each shape of each class, however many models have it.
class BopModels {
public:
    /// `scene` must outlive this.
    explicit BopModels(const Scene& scene);

    int idOf(const Box& box) const { return placed_.at({box.model, box.id.label}).id; }
    /// Of the mesh that is written. It follows a link, since a joint may turn all of an object within its
    /// model.
    Pose worldFromModel(const Annotation& object) const {
        return object.worldFromLink * placed_.at({object.box.model, object.box.id.label}).linkFromModel;
    }
    /// Their meshes and `models_info.json`, in `models/` and `models_eval/`.
    void addTo(FrameFiles& files) const;

private:
    const Scene& scene_;
    struct Placed {
        int id;
        Pose linkFromModel;
    };
    std::map<std::pair<std::string, ClassId>, Placed> placed_; ///< By a model's id and a label.
    std::map<int, size_t> objects_;                            ///< For each id, one of the scene's.
};

} // namespace rigsight
