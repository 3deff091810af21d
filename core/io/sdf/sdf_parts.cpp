#include "core/io/sdf/sdf_parts.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/gazebo/gz_systems.h"
#include "core/io/sdf/material_scripts.h"
#include "core/model/world.h"
#include "core/text/xml/element_path.h"

#include <algorithm>
#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr Reader::Range fraction{0, 1};
constexpr Reader::Range kelvin{0, 1e6};
constexpr Reader::Range bitMask{0, 4294967295.0};

/// Overwrites `value` if `parent`, which may be null, states a valid one.
template <typename Number>
void readInto(Number& value, Reader& reader, const Element* parent, std::string_view name,
              Reader::Range range = Reader::anySize) {
    value = static_cast<Number>(reader.number(parent, name, value, range));
}

std::optional<Temperature> readTemperature(Reader& reader, const Element& plugin) {
    const double air = reader.world().environment.temperature;
    if (const Element* signature = heatSignatureIn(plugin))
        if (std::string file = reader.findFile(*signature, signature->value.text, "heat signature");
            !file.empty())
            return Temperature{reader.number(&plugin, "min_temp", air, kelvin), std::move(file),
                               reader.number(&plugin, "max_temp", air, kelvin)};
    if (plugin.child("temperature"))
        return Temperature{reader.number(&plugin, "temperature", air, kelvin)};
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

Water readWater(Reader& reader, const Element& element) {
    Water water;
    readInto(water.surface, reader, &element, "surface");
    readInto(water.density, reader, &element, "density", {1, 1e5});
    water.attenuation =
        reader.vector(&element, "attenuation", water.attenuation.cast<double>().matrix(), {0, 1e3})
            .cast<float>()
            .array();
    water.backscatter = reader.colour(&element, "backscatter", water.backscatter);
    return water;
}

Fog readFog(Reader& reader, const Element* element) {
    // SDF names fog types by how the density varies, and Gazebo Classic by OGRE's formulas.
    const std::map<std::string, Fog::Type> types{{"none", Fog::Type::None},
                                                 {"linear", Fog::Type::Linear},
                                                 {"constant", Fog::Type::Exponential},
                                                 {"exp", Fog::Type::Exponential},
                                                 {"quadratic", Fog::Type::Squared},
                                                 {"exp2", Fog::Type::Squared}};
    Fog fog;
    const Element* type = element ? element->child("type") : nullptr;
    if (!type || type->value.text.empty())
        return fog;
    if (const auto known = types.find(toLower(type->value.text)); known != types.end())
        fog.type = known->second;
    else
        reader.warning(
            *type, "value-invalid",
            fmt::format(
                "the fog's type is {}, which is not one of none, linear, constant, quadratic, exp, exp2",
                inQuotes(type->value.text)));
    fog.colour = reader.colour(element, "color", fog.colour);
    readInto(fog.start, reader, element, "start");
    readInto(fog.end, reader, element, "end");
    readInto(fog.density, reader, element, "density", Reader::notNegative);
    readInto(fog.thermalOpticalThickness, reader, element->child("rigsight:smoke"), "heat_share", fraction);
    return fog;
}

/// Reads a `<metal>` or `<specular>` workflow, apart from its albedo and emissive maps.
void readWorkflow(Reader& reader, const Element& workflow, Material& material) {
    using enum MaterialMap::Role;
    material.pbr.isStated = true;
    for (const auto& [name, role] : {std::pair{"normal_map", Normal},
                                     {"roughness_map", Roughness},
                                     {"glossiness_map", Glossiness},
                                     {"metalness_map", Metalness},
                                     {"specular_map", Specular},
                                     {"ambient_occlusion_map", Occlusion},
                                     {"light_map", Light}}) {
        const Element* map = workflow.child(name);
        if (!map || map->value.text.empty())
            continue;
        material.maps.push_back({.role = map->attribute("type") == "object" ? ObjectNormal : role,
                                 .usesSecondUvs = map->attribute("uv_set") == "1",
                                 .file = reader.findFile(*map, map->value.text, "texture")});
        if (material.maps.back().file.empty())
            material.maps.pop_back();
    }
    const auto hasMap = [&](MaterialMap::Role role) {
        return std::ranges::count(material.maps, role, &MaterialMap::role) > 0;
    };
    // A factor multiplies its map, so a map alone is taken at its face value.
    material.roughness = hasMap(Roughness) ? 1 : material.roughness;
    material.pbr.metalness = hasMap(Metalness) ? 1 : 0;
    readInto(material.roughness, reader, &workflow, "roughness", fraction);
    readInto(material.pbr.metalness, reader, &workflow, "metalness", fraction);
    if (workflow.child("glossiness"))
        material.roughness = 1 - static_cast<float>(reader.number(&workflow, "glossiness", 0.5, fraction));
}

/// Reads what SDF cannot state: glass, and emission above white.
void readOptics(Reader& reader, const Element& optics, Material& material) {
    PbrProperties& pbr = material.pbr;
    readInto(pbr.transmission, reader, &optics, "transmission", fraction);
    readInto(pbr.ior, reader, &optics, "ior", {1, 5});
    pbr.isStated |= pbr.transmission > 0;
    pbr.isSolid = reader.flag(&optics, "solid", false);
    pbr.absorption = reader.vector(&optics, "absorption", Vec3::Zero(), {0, 1e6}).cast<float>().array();
    material.emissive *= static_cast<float>(reader.number(&optics, "emissive_strength", 1, {0, 1e6}));
    if (pbr.transmission > 0)
        material.roughness = 0;
}

} // namespace

std::optional<Material> readSdfMaterial(Reader& reader, const Element* material) {
    if (!material)
        return std::nullopt;
    const Element* pbr = findElement(*material, "pbr/metal");
    if (!pbr)
        pbr = findElement(*material, "pbr/specular");
    for (const Element& setting : pbr ? std::span(pbr->children) : std::span<const Element>())
        if (hasDecimalComma(setting.value.text))
            reader.reportDecimalComma(setting);
    Material result;
    if (const Element* map = pbr ? pbr->child("albedo_map") : nullptr; map && !map->value.text.empty())
        result.albedoMap = reader.findFile(*map, map->value.text, "texture");
    const Element* glow = pbr ? pbr->child("emissive_map") : nullptr;
    if (glow && !glow->value.text.empty())
        result.emissiveMap = reader.findFile(*glow, glow->value.text, "texture");
    auto diffuse = reader.colour(material, "diffuse");
    if (!diffuse && result.albedoMap.empty())
        diffuse = reader.colour(material, "ambient"); // the only colour in many files for Gazebo Classic
    auto emissive = reader.colour(material, "emissive");
    // The colour multiplies the emissive map, and must not emit light if the map is missing.
    if (glow && !glow->value.text.empty())
        emissive =
            result.emissiveMap.empty() ? Eigen::Array4f::Zero() : emissive.value_or(Eigen::Array4f::Ones());
    if (!diffuse && result.albedoMap.empty() && material->child("script"))
        return readScriptMaterial(reader, *material->child("script"));
    if (!diffuse && !emissive && result.albedoMap.empty())
        return std::nullopt;

    result.diffuse =
        diffuse ? Colour(diffuse->head<3>()) : Colour::Constant(result.albedoMap.empty() ? 0.0F : 1.0F);
    result.opacity = diffuse ? diffuse->w() : 1;
    result.emissive = emissive ? Colour(emissive->head<3>()) : Colour::Zero();
    result.specular = reader.colour(material, "specular", Colour::Zero());
    if (const Element* optics = material->child("rigsight:optics"))
        readOptics(reader, *optics, result);
    if (pbr)
        readWorkflow(reader, *pbr, result);
    result.doubleSided = reader.flag(material, "double_sided", false);
    result.lit = reader.flag(material, "lighting", true);
    return result;
}

void readLabelAndTemperature(Reader& reader, const Element& owner, std::optional<ClassId>& label,
                             std::optional<Temperature>& heat) {
    if (const Element* plugin = findGzSystem(owner, "Label"))
        label = readLabel(reader, *plugin);
    if (const Element* plugin = findGzSystem(owner, "Thermal"))
        heat = readTemperature(reader, *plugin);
}

void readAppearance(Reader& reader, const Element& element, Visual& visual) {
    if (auto material = readSdfMaterial(reader, element.child("material")))
        visual.material = std::move(material);
    readInto(visual.transparency, reader, &element, "transparency", fraction);
    readInto(visual.laserRetro, reader, &element, "laser_retro");
    readInto(visual.emissivity, reader, element.child("rigsight:surface"), "emissivity", fraction);
    visual.isPaint = reader.flag(element.child("rigsight:surface"), "paint", visual.isPaint);
    visual.castsShadows = reader.flag(&element, "cast_shadows", visual.castsShadows);
    readInto(visual.visibilityFlags, reader, &element, "visibility_flags", bitMask);
    readLabelAndTemperature(reader, element, visual.label, visual.heat);
}

Light readLight(Reader& reader, const Element& element, int tree) {
    const auto real = [&](const Element* parent, std::string_view name, float fallback) {
        return static_cast<float>(reader.number(parent, name, fallback, {0, 1e30}));
    };
    Light light{.name = element.attribute("name"),
                .where = reader.at(element),
                .element = reader.keep(element),
                .tree = tree};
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
    light.radius = real(element.child("rigsight:source"), "radius", 0);
    return light;
}

Projector readProjector(Reader& reader, const Element& element) {
    Projector projector{.where = reader.at(element)};
    if (const Element* texture = element.child("texture"))
        projector.texture = reader.findFile(*texture, texture->value.text, "projector's texture");
    readInto(projector.fov, reader, &element, "fov", {0.001, 3.14});
    readInto(projector.near, reader, &element, "near_clip", Reader::notNegative);
    readInto(projector.far, reader, &element, "far_clip", Reader::notNegative);
    readInto(projector.visibilityFlags, reader, &element, "visibility_flags", bitMask);
    return projector;
}

Georeference readGeoreference(Reader& reader, const Element* coordinates) {
    return {reader.number(coordinates, "latitude_deg", 0, {-90, 90}) * degree,
            reader.number(coordinates, "longitude_deg", 0, {-360, 360}) * degree,
            reader.number(coordinates, "heading_deg", 0) * degree,
            reader.number(coordinates, "elevation", 0)};
}

Environment readEnvironment(Reader& reader, const Element& world) {
    Environment environment;
    const Element* scene = world.child("scene");
    environment.ambient = reader.colour(scene, "ambient", environment.ambient);
    environment.background = reader.colour(scene, "background", environment.background);
    environment.shadows = reader.flag(scene, "shadows", true);
    environment.sky = scene && scene->child("sky");
    environment.fog = readFog(reader, scene ? scene->child("fog") : nullptr);
    for (const Element* holder : {world.child("physics"), &world}) { // in <physics> before SDF 1.6
        environment.gravity = reader.vector(holder, "gravity", environment.gravity);
        environment.magneticField = reader.vector(holder, "magnetic_field", environment.magneticField);
    }
    environment.georeference = readGeoreference(reader, world.child("spherical_coordinates"));
    if (const Element* water = world.child("rigsight:water"))
        environment.water = readWater(reader, *water);
    const Element* sensors = findGzSystem(world, "Sensors");
    environment.ogre1 = sensors && sensors->childText("render_engine") == "ogre";
    environment.ambient = reader.colour(sensors, "ambient_light", environment.ambient);
    environment.background = reader.colour(sensors, "background_color", environment.background);
    readInto(environment.temperature, reader, world.child("atmosphere"), "temperature", kelvin);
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
