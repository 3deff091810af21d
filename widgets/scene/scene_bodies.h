#pragma once

#include <Qt3DCore/QEntity>

#include <memory>

namespace rigsight {

class Scene;

/// The scene's instances as Qt3D entities, lit roughly as the cameras see them.
class SceneBodies : public Qt3DCore::QEntity {
public:
    SceneBodies(std::shared_ptr<const Scene> scene, Qt3DCore::QNode* parent);

    /// Whether `scene` looks the same as the one that this was made from.
    bool shows(const Scene& scene) const;

private:
    std::shared_ptr<const Scene> scene_;
};

} // namespace rigsight
