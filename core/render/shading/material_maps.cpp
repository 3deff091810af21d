#include "core/render/shading/material_maps.h"

#include "core/base/units.h"
#include "core/render/assets/srgb.h"
#include "core/render/shading/backdrop.h"

namespace rigsight {
namespace {

Vec3f directionInTexel(Texture::Texel texel) {
    return Eigen::Array3<uint32_t>(texel & 255U, texel >> 8U & 255U, texel >> 16U & 255U).cast<float>() /
               127.5F -
           1;
}

/// Returns `tilt`, which is in tangent space, in the world frame.
Vec3f fromTangentSpace(const Vec3f& tilt, const Vec3f& normal, const TexturePlace& place) {
    const auto& [first, second] = place.uvSteps;
    const float sign = std::copysign(1.0F, first.x() * second.y() - second.x() * first.y());
    const Vec3f alongU = (place.steps[0] * second.y() - place.steps[1] * first.y()) * sign;
    const Vec3f alongV = (place.steps[1] * first.x() - place.steps[0] * second.x()) * sign;
    const Vec3f right = (alongU - normal * normal.dot(alongU)).normalized();
    const Vec3f up = normal.cross(right);
    return right * tilt.x() + up * (up.dot(alongV) > 0 ? -tilt.y() : tilt.y()) +
           normal * std::max(tilt.z(), 0.01F);
}

} // namespace

void TexturePlace::locateOn(const TriangleMesh& mesh, const Instance& instance, const BarycentricHit& spot) {
    const auto [a, b, c] = mesh.triangles[spot.face];
    const std::vector<Vec2f>& seconds = mesh.secondUvs;
    secondUv =
        seconds.empty()
            ? uv
            : Vec2f(seconds[a] + (seconds[b] - seconds[a]) * spot.u + (seconds[c] - seconds[a]) * spot.v);
    if (mesh.uvs.empty())
        return;
    steps = {instance.worldFromShapeAxes * (mesh.positions[b] - mesh.positions[a]),
             instance.worldFromShapeAxes * (mesh.positions[c] - mesh.positions[a])};
    uvSteps = {mesh.uvs[b] - mesh.uvs[a], mesh.uvs[c] - mesh.uvs[a]};
}

void MaterialSample::applyMaps(const Instance& instance, const TexturePlace& place) {
    using enum MaterialMap::Role;
    const Texture* sampled = nullptr;
    Texture::Texel texel = 0;
    for (const auto& [map, texture] : instance.maps) {
        if (std::exchange(sampled, texture.get()) != texture.get() || map.usesSecondUvs)
            texel = texture->sampleRaw(map.usesSecondUvs ? place.secondUv : place.uv,
                                       map.usesSecondUvs ? 0 : place.area);
        const float value = static_cast<float>(texel >> (8U * map.channel) & 255U) / 255;
        switch (map.role) {
        case Normal:
            normal =
                fromTangentSpace(directionInTexel(texel).cwiseProduct(Vec3f(map.strength, map.strength, 1)),
                                 normal, place)
                    .normalized();
            break;
        case ObjectNormal:
            normal = (instance.shapeFromScene.linear().transpose() * directionInTexel(texel)).normalized();
            break;
        case Roughness: roughness *= value; break;
        case Glossiness: roughness = 1 - value; break;
        case Metalness: metalness *= value; break;
        case Transmission: transmission *= value; break;
        case Occlusion: occlusion = 1 + map.strength * (value - 1); break;
        case Light: bakedLight = SrgbTables::get().decodeTexel(texel) / static_cast<float>(pi); break;
        case Specular: {
            // Dielectrics reflect about 4%, and metals over 50%.
            const Colour reflectance = SrgbTables::get().decodeTexel(texel);
            metalness = std::clamp((reflectance.maxCoeff() - 0.08F) / 0.42F, 0.0F, 1.0F);
            albedo += (reflectance - albedo) * metalness;
            break;
        }
        }
    }
}

BoxMapping::BoxMapping(const Instance& instance, const Vec3& origin) : map_(instance.albedo.get()) {
    const float aspect =
        static_cast<float>(map_->image().width()) / static_cast<float>(map_->image().height());
    uvFromFlat_ = (Vec2f(1, aspect) / instance.material.mapSize).asDiagonal() *
                  Eigen::Rotation2Df(instance.material.mapTurn).toRotationMatrix();
    // The pattern is fixed in the world, and repeats every two images.
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2 uv = uvFromFlat_.cast<double>() * Vec2(origin[(axis + 1) % 3], origin[(axis + 2) % 3]);
        uvAtOrigin_[axis] = Vec2(std::fmod(uv.x(), 2) + 0.5, std::fmod(uv.y(), 2) + 0.5).cast<float>();
    }
}

Vec2f BoxMapping::unfoldedUvAt(const Vec3f& position, int axis) const {
    return uvFromFlat_ * Vec2f(position[(axis + 1) % 3], position[(axis + 2) % 3]) + uvAtOrigin_[axis];
}

void BoxMapping::mapRun(RayRun run, SurfaceBatch& surfaces) const {
    run.fill(surfaces.uvPerArea, uvPerArea());
    // Without branches, so that it vectorises.
    for (int row = 0; row < 2; ++row) {
        const float perFirst = uvFromFlat_(row, 0);
        const float perSecond = uvFromFlat_(row, 1);
        const Vec3f atOrigin(uvAtOrigin_[0][row], uvAtOrigin_[1][row], uvAtOrigin_[2][row]);
        const float edge =
            0.5F / static_cast<float>(row == 0 ? map_->image().width() : map_->image().height());
        PerRay<float>& coordinates = row == 0 ? surfaces.u : surfaces.v;
        const auto& [x, y, z] = surfaces.position;
        const auto& [normalX, normalY, normalZ] = surfaces.normal;
        for (size_t i = run.begin; i < run.end; ++i) {
            const float onX = perFirst * y[i] + perSecond * z[i] + atOrigin.x();
            const float onY = perFirst * z[i] + perSecond * x[i] + atOrigin.y();
            const float onZ = perFirst * x[i] + perSecond * y[i] + atOrigin.z();
            const float facingX = std::abs(normalX[i]);
            const float facingY = std::abs(normalY[i]);
            const float onSide = facingY > facingX ? onY : onX;
            const float unfolded =
                std::abs(normalZ[i]) > (facingY > facingX ? facingY : facingX) ? onZ : onSide;
            // As in `mirroredUv`.
            const float along = std::abs(unfolded) < 1e9F ? std::abs(unfolded) : 0;
            const float folded = std::abs(along - 2 * static_cast<float>(static_cast<int>(along + 1) >> 1));
            const float inside = folded > edge ? folded : edge;
            coordinates[i] = inside < 1 - edge ? inside : 1 - edge;
        }
    }
}

void BoxMapping::locate(TexturePlace& place, const Vec3f& position, const Vec3f& normal) const {
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    const Eigen::Array2f uv = unfoldedUvAt(position, axis);
    place.uv = mirroredUv(uv, *map_);
    // Every other copy of the image is mirrored.
    const Eigen::Array2f signs = 1 - 2 * (uv.floor() - 2 * (uv / 2).floor());
    for (int i = 0; i < 2; ++i) {
        place.steps[i] = Vec3f::Unit((axis + 1 + i) % 3);
        place.uvSteps[i] = uvFromFlat_.col(i).array() * signs;
    }
}

} // namespace rigsight
