#include "widgets/panels/scene/scene_bodies.h"

#include "core/render/scene.h"
#include "widgets/panels/scene/drawing_kit.h"

#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QTechnique>

namespace rigsight {
namespace {

using Qt3DRender::QParameter;

constexpr int circleSegments = 32;

/// Returns the unit vector towards the sun. The view ignores all other lighting, so that it is legible in any
/// world.
Vec3 sunwardIn(const Scene& scene) {
    const auto sun = std::ranges::find(scene.lights(), Light::Type::Directional, &Light::type);
    return sun == scene.lights().end() ? Vec3(-0.4, -0.5, 0.75).normalized()
                                       : Vec3(-(sun->parentFromLight.linear() * sun->direction)).normalized();
}

Qt3DRender::QEffect* newBodyEffect(const Scene& scene, bool seeThrough, Qt3DCore::QNode* parent) {
    Qt3DRender::QEffect* effect = newEffect("body", seeThrough ? Layer::SeeThrough : Layer::Solid, parent);
    effect->addParameter(new QParameter("sunward", vectorOf(sunwardIn(scene))));
    return effect;
}

void setTransforms(const std::array<QParameter*, 2>& parameters, const Affine& worldFromShape,
                   const Vec3& origin) {
    parameters[0]->setValue(matrixOf(Eigen::Translation3d(-origin) * worldFromShape));
    parameters[1]->setValue(matrixOf(Affine(worldFromShape.linear().inverse().transpose())));
}

/// Returns the key that identifies an albedo texture. Deferred textures are created anew for each scene, so
/// they are identified by name instead of by address.
std::pair<const Texture*, std::string> albedoKeyOf(const Instance& instance) {
    return {instance.albedo && instance.albedo->isDeferred() ? nullptr : instance.albedo.get(),
            instance.albedo ? instance.material.albedoMap : ""};
}

Qt3DRender::QAbstractTexture* newAlbedo(const Instance& instance, Qt3DCore::QNode* parent) {
    constexpr int largestSide = 1024;    // plenty for an overview, and quick to upload without a GPU
    constexpr int largestTileSide = 256; // a road has thousands of tiles
    if (!instance.albedo)
        return newTexture(Texture(Image<Texture::Texel>(1, 1, 0xFFFFFFFF)), 1, parent);
    return instance.albedo->isDeferred() ? newTexture(instance.albedo->unloaded(), largestTileSide, parent)
                                         : newTexture(*instance.albedo, largestSide, parent);
}

bool looksSame(const Instance& a, const Instance& b) {
    return a.isSkinned == b.isSkinned && (a.isSkinned || a.part == b.part) && a.primitive == b.primitive &&
           albedoKeyOf(a) == albedoKeyOf(b) && a.hasVertexColours == b.hasVertexColours &&
           (a.worldFromShape.linear().determinant() < 0) == (b.worldFromShape.linear().determinant() < 0) &&
           (a.material.diffuse == b.material.diffuse).all() &&
           (a.material.emissive == b.material.emissive).all() && a.material.opacity == b.material.opacity;
}

} // namespace

SceneBodies::SceneBodies(std::shared_ptr<const Scene> scene, Qt3DCore::QNode* parent)
    : scene_(std::move(scene)), culling_(new Qt3DRender::QCullFace) {
    // The shader culls too, but only after the work that makes drawing slow without a GPU.
    Qt3DRender::QEffect* oneSided = newBodyEffect(*scene_, false, this);
    oneSided->techniques().front()->renderPasses().front()->addRenderState(culling_);
    Qt3DRender::QEffect* solid = newBodyEffect(*scene_, false, this);
    Qt3DRender::QEffect* clear = newBodyEffect(*scene_, true, this);

    std::map<std::pair<const MeshPart*, Primitive>, Qt3DRender::QGeometryRenderer*> shapes;
    std::map<std::pair<const Texture*, std::string>, Qt3DRender::QAbstractTexture*> textures;

    for (const Instance& instance : scene_->instances()) {
        auto*& shape =
            instance.isSkinned ? skins_[cuts_.size()] : shapes[{instance.part.get(), instance.primitive}];
        if (!shape)
            shape = instance.part ? newTriangles(instance.part->mesh, this)
                                  : newTriangles(tessellate(instance.primitive, circleSegments), this);
        auto*& texture = textures[albedoKeyOf(instance)];
        if (!texture)
            texture = newAlbedo(instance, this);

        const Material& look = instance.material;
        auto* material = new Qt3DRender::QMaterial;
        const float outside = instance.worldFromShape.linear().determinant() < 0 ? -1 : 1;
        Qt3DRender::QEffect* opaque = look.doubleSided || outside < 0 ? solid : oneSided;
        material->setEffect(look.opacity < 1 ? clear : opaque);
        // A QTransform cannot represent every affine matrix, so the matrices go to the shader as parameters.
        transforms_.push_back(
            {new QParameter("worldFromShape", QVariant()), new QParameter("normalsToWorld", QVariant())});
        setTransforms(transforms_.back(), instance.worldFromShape, scene_->origin());
        for (QParameter* transform : transforms_.back())
            material->addParameter(transform);
        material->addParameter(new QParameter("cutBelow", instance.hasHoles() ? look.alphaCutoff : -1.0F));
        material->addParameter(new QParameter("vertexColourShare", instance.hasVertexColours ? 1.0F : 0.0F));
        material->addParameter(new QParameter("diffuse", QVector4D(vectorOf(look.diffuse), look.opacity)));
        material->addParameter(
            new QParameter("emissive", vectorOf(instance.glow ? Colour::Zero() : look.emissive)));
        material->addParameter(new QParameter("albedo", texture));
        material->addParameter(new QParameter("shownSide", look.doubleSided ? 0.0F : outside));
        auto* entity = new Qt3DCore::QEntity(this);
        entity->setEnabled(!instance.isPaint);
        material->addParameter(cuts_.emplace_back(entity, new QParameter("ceiling", 0.0F)).second);
        entity->addComponent(shape);
        entity->addComponent(material);
    }
    setParent(parent); // last, so that Qt3D takes the whole tree in one go
}

bool SceneBodies::cutAbove(const std::vector<double>& ceilings) {
    bool changed = false;
    for (size_t i = 0; const auto& [entity, parameter] : cuts_) {
        const auto height = static_cast<float>(std::clamp(ceilings[i] - scene_->origin().z(), -1e9, 1e9));
        changed |= parameter->value().toFloat() != height;
        parameter->setValue(height);
        entity->setEnabled(!scene_->instances()[i++].isPaint && height > -1e9F);
    }
    return changed;
}

void SceneBodies::showInsides(bool shows) {
    culling_->setMode(shows ? Qt3DRender::QCullFace::NoCulling : Qt3DRender::QCullFace::Back);
}

bool SceneBodies::canFollow(const Scene& scene) const {
    return std::ranges::equal(scene.instances(), scene_->instances(), looksSame) &&
           sunwardIn(scene) == sunwardIn(*scene_);
}

bool SceneBodies::follow(const std::shared_ptr<const Scene>& scene) {
    bool moved = false;
    for (size_t i = 0; i < transforms_.size(); ++i) {
        const Affine& now = scene->instances()[i].worldFromShape;
        if (now.matrix() != scene_->instances()[i].worldFromShape.matrix() ||
            scene->origin() != scene_->origin()) {
            setTransforms(transforms_[i], now, scene->origin());
            moved = true;
        }
    }
    for (auto& [index, triangles] : skins_)
        if (const Instance& now = scene->instances()[index]; now.part != scene_->instances()[index].part) {
            cuts_[index].first->removeComponent(triangles);
            delete std::exchange(triangles, newTriangles(now.part->mesh, this));
            cuts_[index].first->addComponent(triangles);
            moved = true;
        }
    scene_ = scene;
    return moved;
}

} // namespace rigsight
