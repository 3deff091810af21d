#include "core/io/geometry_writer.h"

#include "core/base/files/files.h"
#include "core/base/numbers.h"
#include "core/model/world.h"
#include "core/text/xml/element_path.h"

#include <utility>

namespace rigsight {
namespace {

std::string textOf(const Colour& colour, float opacity) {
    return formatNumbers(std::array<double, 4>{colour[0], colour[1], colour[2], opacity}, 6);
}

} // namespace

Element poseElement(const Pose& pose, bool urdf, int significantDigits) {
    const auto numbers = xyzRpyOf(pose);
    if (!urdf)
        return {.name = "pose", .value = {formatNumbers(numbers, significantDigits)}};
    return Element{.name = "origin"}
        .set("xyz", formatNumbers(std::span(numbers).first(3), significantDigits))
        .set("rpy", formatNumbers(std::span(numbers).last(3), significantDigits));
}

Element geometryElement(const Shape& shape, bool urdf, bool& exact, int significantDigits) {
    const auto numbers = [&](const Vec3& vector) {
        return formatNumbers({vector.data(), 3}, significantDigits);
    };
    Element geometry{.name = "geometry"};
    const auto put = [&](const std::string& tag, const std::string& key, const std::string& text) {
        putValue(geometry, pathOf(tag + (urdf ? "/@" : "/") + key), text);
    };
    const auto putRound = [&](const std::string& tag, double radius, double length) {
        put(tag, "radius", formatNumber(radius, significantDigits));
        put(tag, "length", formatNumber(length, significantDigits));
    };
    if (const auto* box = std::get_if<BoxShape>(&shape)) {
        put("box", "size", numbers(box->size));
    } else if (const auto* sphere = std::get_if<SphereShape>(&shape)) {
        put("sphere", "radius", formatNumber(sphere->radius, significantDigits));
    } else if (const auto* cylinder = std::get_if<CylinderShape>(&shape)) {
        putRound("cylinder", cylinder->radius, cylinder->length);
    } else if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
        put("mesh", urdf ? "filename" : "uri",
            mesh->file.empty() ? mesh->uri : fs::absolute(mesh->file).string());
        put("mesh", "scale", numbers(mesh->scale));
        exact = exact && mesh->submesh.empty();
    } else {
        exact = false;
        if (const auto* capsule = std::get_if<CapsuleShape>(&shape))
            putRound("cylinder", capsule->radius, capsule->length + 2 * capsule->radius);
        else if (const auto* cone = std::get_if<ConeShape>(&shape))
            putRound("cylinder", cone->radius, cone->length);
        else if (const auto* ellipsoid = std::get_if<EllipsoidShape>(&shape))
            put("sphere", "radius", formatNumber(ellipsoid->radii.mean(), significantDigits));
        else if (const auto* plane = std::get_if<PlaneShape>(&shape))
            put("box", "size", numbers(Vec3(plane->size.x(), plane->size.y(), 0.001)));
        else
            put("box", "size", "0.001 0.001 0.001");
    }
    return geometry;
}

Element sdfMaterialElement(const Material& material) {
    Element element{.name = "material"};
    element.add("ambient", textOf(material.diffuse, material.opacity));
    element.add("diffuse", textOf(material.diffuse, material.opacity));
    for (const auto& [tag, colour] :
         {std::pair{"specular", material.specular}, {"emissive", material.emissive}})
        if (!colour.isZero())
            element.add(tag, textOf(colour, 1));
    if (!material.albedoMap.empty())
        putValue(element, pathOf("pbr/metal/albedo_map"), fs::absolute(material.albedoMap).string());
    return element;
}

Element inertialElement(const Inertial& inertial, bool urdf) {
    Element element{.name = "inertial", .children = {poseElement(inertial.linkFromInertial, urdf)}};
    putValue(element, pathOf(urdf ? "mass/@value" : "mass"), formatNumber(inertial.mass));
    for (const std::string entry : {"ixx", "ixy", "ixz", "iyy", "iyz", "izz"})
        putValue(element, pathOf((urdf ? "inertia/@" : "inertia/") + entry),
                 formatNumber(inertial.inertia(entry[1] - 'x', entry[2] - 'x')));
    return element;
}

Inertial mergedInertialOf(const World& world, int link) {
    Inertial merged{.mass = 0, .inertia = Eigen::Matrix3d::Zero()};
    const auto ofPoint = [](double mass, const Vec3& at) -> Eigen::Matrix3d {
        return mass * (at.squaredNorm() * Eigen::Matrix3d::Identity() - at * at.transpose());
    };
    Vec3 moment = Vec3::Zero();
    for (int index = 0; std::cmp_less(index, world.links.size()); ++index) {
        const Link& part = world.links[index];
        if (!part.inertial || (index != link && part.lumpedInto != link))
            continue;
        const Pose pose =
            world.links[link].modelFromLink.inverse() * part.modelFromLink * part.inertial->linkFromInertial;
        merged.mass += part.inertial->mass;
        moment += part.inertial->mass * pose.translation();
        merged.inertia += pose.linear() * part.inertial->inertia * pose.linear().transpose() +
                          ofPoint(part.inertial->mass, pose.translation());
    }
    if (merged.mass > 0) {
        merged.linkFromInertial.translation() = moment / merged.mass;
        merged.inertia -= ofPoint(merged.mass, moment / merged.mass);
    }
    return merged;
}

} // namespace rigsight
