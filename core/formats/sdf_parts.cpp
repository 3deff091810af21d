#include "core/formats/sdf_parts.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/material_scripts.h"
#include "core/source/element_path.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr Reader::Range fraction{0, 1};
constexpr Reader::Range kelvin{0, 1e6};

MeshShape readMesh(Reader& reader, const Element& mesh) {
    const Element* uri = mesh.child("uri") ? mesh.child("uri") : mesh.child("filename");
    MeshShape shape{.scale = reader.vector(&mesh, "scale", Vec3::Ones())};
    if (!uri || uri->value.text.empty()) {
        reader.error(mesh, "value-invalid", "<mesh> has no <uri>");
        return shape;
    }
    if (const Element* submesh = mesh.child("submesh")) {
        shape.submesh = submesh->childText("name");
        shape.centred = reader.flag(submesh, "center", false);
    }
    shape.uri = uri->value.text;
    shape.file = reader.findFile(*uri, shape.uri, "mesh");
    return shape;
}

std::optional<Heat> readHeat(Reader& reader, const Element& plugin) {
    const double air = reader.world().environment.temperature;
    if (const Element* signature = plugin.child("heat_signature"))
        if (std::string file = reader.findFile(*signature, signature->value.text, "heat signature");
            !file.empty())
            return Heat{reader.number(&plugin, "min_temp", air, kelvin), std::move(file),
                        reader.number(&plugin, "max_temp", air, kelvin)};
    if (plugin.child("temperature"))
        return Heat{reader.number(&plugin, "temperature", air, kelvin)};
    return std::nullopt;
}

std::optional<ClassId> readLabel(Reader& reader, const Element& plugin) {
    const std::string& text = plugin.childText("label");
    const auto number = parseNumber(text);
    if (number && *number >= 0 && *number <= std::numeric_limits<ClassId>::max() &&
        *number == std::floor(*number))
        return static_cast<ClassId>(*number);
    reader.error(plugin.child("label") ? *plugin.child("label") : plugin, "value-invalid",
                 fmt::format("label is {}, which is not a whole number from 0 to 65535", inQuotes(text)));
    return std::nullopt;
}

} // namespace

const Element* shapeElementOf(Reader& reader, const Element& owner) {
    if (const Element* geometry = owner.child("geometry"); geometry && !geometry->children.empty())
        return &geometry->children.front();
    reader.warning(owner, "geometry-missing", fmt::format("<{}> has no geometry", owner.name));
    return nullptr;
}

Shape readSdfShape(Reader& reader, const Element& owner) {
    const Element* element = shapeElementOf(reader, owner);
    if (!element)
        return {};
    const Element& shape = *element;
    const auto size = [&](std::string_view name, double fallback) {
        return reader.number(&shape, name, fallback, Reader::notNegative);
    };
    if (shape.name == "box")
        return BoxShape{reader.vector(&shape, "size", Vec3::Ones(), Reader::notNegative)};
    if (shape.name == "sphere")
        return SphereShape{size("radius", 1)};
    if (shape.name == "cylinder")
        return CylinderShape{size("radius", 1), size("length", 1)};
    if (shape.name == "capsule")
        return CapsuleShape{size("radius", 0.5), size("length", 1)};
    if (shape.name == "cone")
        return ConeShape{size("radius", 1), size("length", 1)};
    if (shape.name == "ellipsoid")
        return EllipsoidShape{reader.vector(&shape, "radii", Vec3::Ones(), Reader::notNegative)};
    if (shape.name == "plane")
        return PlaneShape{reader.direction(&shape, "normal", Vec3::UnitZ()),
                          Vec2(reader.numbers(&shape, "size", {1, 1}, Reader::notNegative).data())};
    if (shape.name == "mesh")
        return readMesh(reader, shape);
    if (shape.name != "empty")
        reader.warning(shape, "geometry-unsupported",
                       fmt::format("<{}> geometry is kept in the file but not shown", shape.name));
    return {};
}

std::optional<Material> readSdfMaterial(Reader& reader, const Element* material) {
    if (!material)
        return std::nullopt;
    const Element* pbr = findElement(*material, "pbr/metal");
    if (!pbr)
        pbr = findElement(*material, "pbr/specular");
    Material result;
    if (const Element* map = pbr ? pbr->child("albedo_map") : nullptr; map && !map->value.text.empty())
        result.albedoMap = reader.findFile(*map, map->value.text, "texture");
    auto diffuse = reader.colour(material, "diffuse");
    if (!diffuse && result.albedoMap.empty())
        diffuse = reader.colour(material, "ambient"); // the only colour in many files for Gazebo Classic
    const auto emissive = reader.colour(material, "emissive");
    if (!diffuse && result.albedoMap.empty() && material->child("script"))
        return readScriptMaterial(reader, *material->child("script"));
    if (!diffuse && !emissive && result.albedoMap.empty())
        return std::nullopt;

    result.diffuse =
        diffuse ? Colour(diffuse->head<3>()) : Colour::Constant(result.albedoMap.empty() ? 0.0F : 1.0F);
    result.opacity = diffuse ? diffuse->w() : 1;
    result.emissive = emissive ? Colour(emissive->head<3>()) : Colour::Zero();
    result.specular = reader.colour(material, "specular", Colour::Zero());
    result.roughness = static_cast<float>(reader.number(pbr, "roughness", result.roughness, fraction));
    result.doubleSided = reader.flag(material, "double_sided", false);
    result.lit = reader.flag(material, "lighting", true);
    return result;
}

void readLabelAndHeat(Reader& reader, const Element& owner, std::optional<ClassId>& label,
                      std::optional<Heat>& heat) {
    if (const Element* plugin = findGzSystem(owner, "Label"))
        label = readLabel(reader, *plugin);
    if (const Element* plugin = findGzSystem(owner, "Thermal"))
        heat = readHeat(reader, *plugin);
}

void readAppearance(Reader& reader, const Element& element, Visual& visual) {
    if (auto material = readSdfMaterial(reader, element.child("material")))
        visual.material = std::move(material);
    visual.transparency =
        static_cast<float>(reader.number(&element, "transparency", visual.transparency, fraction));
    visual.castsShadows = reader.flag(&element, "cast_shadows", visual.castsShadows);
    visual.visibilityFlags = static_cast<uint32_t>(
        reader.number(&element, "visibility_flags", visual.visibilityFlags, {0, 4294967295.0}));
    readLabelAndHeat(reader, element, visual.label, visual.heat);
}

Light readLight(Reader& reader, const Element& element) {
    const auto real = [&](const Element* parent, std::string_view name, float fallback) {
        return static_cast<float>(reader.number(parent, name, fallback, {0, 1e30}));
    };
    Light light{.name = element.attribute("name")};
    const std::string& type = element.attribute("type");
    if (type == "directional")
        light.type = Light::Type::Directional;
    else if (type == "spot")
        light.type = Light::Type::Spot;
    else if (type != "point" && !type.empty())
        reader.error(element, "value-invalid",
                     fmt::format("the light's type is {}, which is not one of directional, point, spot",
                                 inQuotes(type)));

    const float intensity = reader.flag(&element, "light_on", true) ? real(&element, "intensity", 1) : 0;
    light.diffuse = reader.colour(&element, "diffuse", light.diffuse) * intensity;
    light.specular = reader.colour(&element, "specular", light.specular) * intensity;
    light.castsShadows = reader.flag(&element, "cast_shadows", false);
    if (light.type != Light::Type::Point)
        light.direction = reader.direction(&element, "direction", light.direction);
    const Element* attenuation = element.child("attenuation");
    light.range = real(attenuation, "range", light.range);
    light.constant = real(attenuation, "constant", light.constant);
    light.linear = real(attenuation, "linear", light.linear);
    light.quadratic = real(attenuation, "quadratic", light.quadratic);
    const Element* spot = element.child("spot");
    light.innerAngle = real(spot, "inner_angle", 0);
    light.outerAngle = real(spot, "outer_angle", 0);
    light.falloff = real(spot, "falloff", 0);
    return light;
}

Environment readEnvironment(Reader& reader, const Element& world) {
    Environment environment;
    const Element* scene = world.child("scene");
    environment.ambient = reader.colour(scene, "ambient", environment.ambient);
    environment.background = reader.colour(scene, "background", environment.background);
    environment.shadows = reader.flag(scene, "shadows", true);
    environment.sky = scene && scene->child("sky");
    const Element* sensors = findGzSystem(world, "Sensors");
    environment.ambient = reader.colour(sensors, "ambient_light", environment.ambient);
    environment.background = reader.colour(sensors, "background_color", environment.background);
    environment.temperature =
        reader.number(world.child("atmosphere"), "temperature", environment.temperature, kelvin);
    return environment;
}

Eigen::Matrix3d readInertia(Reader& reader, const Element* inertia, const std::string& prefix) {
    Eigen::Matrix3d matrix;
    for (int i = 0; i < 3; ++i)
        for (int j = i; j < 3; ++j)
            matrix(i, j) = matrix(j, i) =
                reader.number(inertia, prefix + 'i' + "xyz"[i] + "xyz"[j], i == j ? 1 : 0, Reader::anyNumber);
    return matrix;
}

} // namespace rigsight
