#pragma once

// The solid geometry of the 3D scene view.

#include <Qt3DCore/QEntity>

#include <map>
#include <memory>

namespace Qt3DRender { // NOLINT(readability-identifier-naming)
class QCullFace;
class QGeometryRenderer;
class QParameter;
} // namespace Qt3DRender

namespace rigsight {

class Scene;

/// The scene's instances as Qt3D entities, lit roughly as the cameras see them.
class SceneBodies : public Qt3DCore::QEntity {
public:
    SceneBodies(std::shared_ptr<const Scene> scene, Qt3DCore::QNode* parent);

    /// Returns whether `scene` differs from the current one only in its instances' transforms and its actors'
    /// poses.
    bool canFollow(const Scene& scene) const;
    /// Updates the transforms from `scene`, which must satisfy `canFollow`. Returns false if nothing moved.
    bool follow(const std::shared_ptr<const Scene>& scene);
    /// Cuts each instance off above a world height; see `Cutaway::ceilings`. Returns false if nothing
    /// changed.
    bool cutAbove(const std::vector<double>& ceilings);
    /// Turns back-face culling off, so that a section shows the inside of what it cuts open.
    void showInsides(bool shows);

private:
    std::shared_ptr<const Scene> scene_;
    Qt3DRender::QCullFace* culling_;
    /// The triangles of each actor's instances, by the instance's index. They change with its pose.
    std::map<size_t, Qt3DRender::QGeometryRenderer*> skins_;
    /// The shader parameters of each instance: its model matrix and its normal matrix.
    std::vector<std::array<Qt3DRender::QParameter*, 2>> transforms_;
    /// Each instance's entity, and its shader parameter for the ceiling.
    std::vector<std::pair<Qt3DCore::QEntity*, Qt3DRender::QParameter*>> cuts_;
};

} // namespace rigsight
