#pragma once

#include <Qt3DCore/QEntity>

#include <memory>

namespace Qt3DRender { // NOLINT(readability-identifier-naming)
class QParameter;
}

namespace rigsight {

class Scene;

/// The scene's instances as Qt3D entities, lit roughly as the cameras see them.
class SceneBodies : public Qt3DCore::QEntity {
public:
    SceneBodies(std::shared_ptr<const Scene> scene, Qt3DCore::QNode* parent);

    /// Whether `scene` differs only in where its bodies are.
    bool canFollow(const Scene& scene) const;
    /// Moves them there. False when none has moved.
    bool follow(const std::shared_ptr<const Scene>& scene);

private:
    std::shared_ptr<const Scene> scene_;
    /// For each instance: the matrices of its points and of its normals.
    std::vector<std::array<Qt3DRender::QParameter*, 2>> transforms_;
};

} // namespace rigsight
