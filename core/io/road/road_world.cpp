#include "core/io/road/road_world.h"

#include "core/base/numbers.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/world_systems.h"
#include "core/io/geometry_writer.h"
#include "core/io/reader.h"
#include "core/model/world.h"
#include "core/render/assets/srgb.h"
#include "core/roads/road.h"
#include "core/roads/road_reader.h"
#include "core/roads/sign_faces.h"
#include "core/sensors/params/param.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string scriptNameOf(const std::string& image) {
    return "Road/" + fs::path(image).stem().string();
}

std::string scriptsOf(const Road& road) {
    std::string scripts;
    for (const auto& entry : road.images)
        scripts += fmt::format(R"(material {}
{{
  technique
  {{
    pass
    {{
      alpha_rejection greater 128
      texture_unit
      {{
        texture {}
        tex_address_mode clamp
        filtering anisotropic
        max_anisotropy 16
      }}
    }}
  }}
}}
)",
                               scriptNameOf(entry.first), fs::path(entry.first).filename().string());
    return scripts;
}

class RoadWorldWriter {
public:
    RoadWorldWriter(const Road& road, const Target& target) : road_(road), target_(target) {}

    /// Returns the `<sdf>` with the world's lights and ground, but no objects.
    Element surroundings() const {
        Element world = named("world", "road");
        putValue(world, pathOf("scene/ambient"), "0.95 0.95 0.95 1");
        putValue(world, pathOf("scene/background"), "0.62 0.7 0.8 1");
        Element& sun = world.add(named("light", "sun").set("type", "directional"));
        sun.add("cast_shadows", "true");
        sun.add("diffuse", "0.6 0.59 0.56 1");
        sun.add("specular", "0 0 0 1");
        sun.add("direction", "0.45 0.3 -0.8");
        Element& fill = world.add(
            named("light", "fill").set("type", "directional")); // for signs that face away from the sun
        fill.add("diffuse", "0.35 0.35 0.37 1");
        fill.add("specular", "0 0 0 1");
        fill.add("direction", "-0.8 -0.55 -0.15");
        world.add(ground());
        Element root{.name = "sdf"};
        root.set("version", target_.dialect == Dialect::Classic ? "1.6" : "1.8").add(std::move(world));
        return root;
    }

    Element modelOf(const RoadObject& object) const {
        const Outline own = moved(object.place.frame().inverse(), object.footprint);
        const Vec2 size = boundsOf(own).sizes();
        const BoxShape box{{size.x(), size.y(), object.height}};
        const Pose middle = poseAt({0, 0, object.height / 2});
        Element link = named("link", "link");
        if (object.type->group == RoadClass::Group::Marking)
            link.add(paintOver(own));
        else if (object.type->group == RoadClass::Group::Sign)
            addSign(*object.type, link);
        else
            link.add(visual("box", middle, box, plain(0.85F)));
        if (object.height > 0)
            link.add(solid("collision", "collision", middle, box));
        Element model = staticModel(
            object.name,
            poseAt({object.place.point.x(), object.place.point.y(), 0}, {0, 0, object.place.heading}),
            std::move(link));
        if (target_.dialect == Dialect::Gz)
            model.add(gzSystemElement("Label", target_.release))
                .add("label", std::to_string(object.type->id));
        return model;
    }

private:
    static Element staticModel(const std::string& name, const Pose& pose, Element link) {
        Element model = named("model", name);
        model.add("static", "true");
        model.add(poseElement(pose, false));
        model.add(std::move(link));
        return model;
    }

    static Element solid(const char* tag, const std::string& name, const Pose& pose, const Shape& shape) {
        Element element = named(tag, name);
        element.add(poseElement(pose, false));
        if (const auto* plane = std::get_if<PlaneShape>(&shape)) {
            putValue(element, pathOf("geometry/plane/normal"), "0 0 1");
            putValue(element, pathOf("geometry/plane/size"), formatNumbers({plane->size.data(), 2}));
        } else {
            bool exact = true;
            element.add(geometryElement(shape, false, exact));
        }
        return element;
    }

    static Element visual(const std::string& name, const Pose& pose, const Shape& shape, Element material,
                          bool shadows = true) {
        Element element = solid("visual", name, pose, shape);
        element.add(std::move(material));
        if (!shadows)
            element.add("cast_shadows", "false");
        return element;
    }

    static Element plain(const Colour& colour) {
        Element material{.name = "material"};
        const std::string text = fmt::format("{:.4g} {:.4g} {:.4g} 1", colour[0], colour[1], colour[2]);
        material.add("ambient", text);
        material.add("diffuse", text);
        return material;
    }
    static Element plain(float grey) { return plain(Colour::Constant(grey)); }

    Element textured(const std::string& image) const {
        Element material = target_.dialect == Dialect::Gz ? plain(1.0F) : Element{.name = "material"};
        if (target_.dialect == Dialect::Gz) {
            putValue(material, pathOf("pbr/metal/albedo_map"), image);
            putValue(material, pathOf("pbr/metal/metalness"), "0");
            putValue(material, pathOf("pbr/metal/roughness"), "1");
        } else {
            putValue(material, pathOf("script/uri"), "file://textures");
            putValue(material, pathOf("script/name"), scriptNameOf(image));
        }
        return material;
    }

    Element ground() const {
        Element link = named("link", "link");
        Eigen::AlignedBox2d extent(Vec2::Zero());
        for (const auto& [centre, image] : road_.tiles) {
            extent.extend(centre);
            link.add(visual(fmt::format("tile_{}_{}", std::lround(centre.x() / road_.tileSize),
                                        std::lround(centre.y() / road_.tileSize)),
                            poseAt({centre.x(), centre.y(), 0}),
                            PlaneShape{.size = Vec2::Constant(road_.tileSize)}, textured(image), false));
        }
        const PlaneShape floor{.size = extent.sizes().array() + 100 * road_.scale};
        const Vec3 middle(extent.center().x(), extent.center().y(), 0);
        // Gazebo Classic expects colours in sRGB, and Gazebo Sim in linear RGB.
        const Colour asphalt = target_.dialect == Dialect::Gz
                                   ? SrgbTables::get().decode(asphaltColour)
                                   : Colour(Colour(asphaltColour.r, asphaltColour.g, asphaltColour.b) / 255);
        link.add(
            visual("floor", poseAt(middle - Vec3(0, 0, 1e-3 * road_.scale)), floor, plain(asphalt), false));
        link.add(solid("collision", "collision", poseAt(middle), floor));
        return staticModel("road_surface", Pose::Identity(), std::move(link));
    }

    /// Adds a sign's visuals to `link`, with the plate facing -X.
    void addSign(const RoadClass& type, Element& link) const {
        const Vec3 size = type.size * road_.scale;
        const PlaneShape plate{.size = {size.y(), plateHeightOf(type) * road_.scale}};
        const double middle = size.z() - plate.size.y() / 2;
        link.add(visual("face", poseAt({-size.x() / 2, 0, middle}, {pi / 2, 0, -pi / 2}), plate,
                        textured(faceFileOf(type, false))));
        link.add(visual("back", poseAt({-size.x() * 0.4, 0, middle}, {pi / 2, 0, pi / 2}), plate,
                        textured(faceFileOf(type, true))));
        link.add(visual("post", poseAt({size.x() * 0.1, 0, middle / 2}),
                        BoxShape{{size.x() * 0.8, size.x() * 0.6, middle}}, plain(0.35F)));
    }

    Element paintOver(const Outline& polygon) const {
        const double thickness = 1e-4 * road_.scale;
        Element element = named("visual", "paint");
        element.add(poseElement(poseAt({0, 0, -thickness}), false));
        Element& line = element.add("geometry").add("polyline");
        for (const Vec2& corner : polygon)
            line.add("point", formatNumbers({corner.data(), 2}, 7));
        line.add("height", formatNumber(thickness));
        element.add("transparency", "1");
        element.add("cast_shadows", "false");
        element.add("rigsight:surface").set("xmlns:rigsight", std::string(ownNamespace)).add("paint", "true");
        return element;
    }

    const Road& road_;
    const Target& target_;
};

/// Builds the road's SDF world, giving each element the span of the road file's line that produced it.
Element parseRoad(Reader& reader, FileId id) {
    World& world = reader.world();
    const SourceFile& file = reader.sources().file(id);
    if (!world.trees.empty() || world.road)
        throw Failure({file.path().string()}, "format-unknown",
                      "a road is a whole world, so it cannot be included or placed in another world");
    world.road = std::make_shared<const Road>(readRoad(file.text(), file.path(), reader.problems()));
    world.vectorImages = {world.road, &world.road->images};
    for (const RoadClass& each : roadClasses())
        world.classNames[each.id] = each.name();

    const auto placeAll = [&](Element& top, const SourceLocation& where) {
        const Span span = reader.sources().spanOfLine(where);
        forEachElement(top, [&](Element& element) {
            element.span = span;
            element.content = span.range;
        });
    };
    const Road& road = *world.road;
    const RoadWorldWriter writer(road, *findTarget("harmonic"));
    Element root = writer.surroundings();
    placeAll(root, road.where);
    for (const RoadObject& object : road.objects)
        placeAll(root.children.front().add(writer.modelOf(object)), road.sections[object.section].where);
    return root;
}

} // namespace

ModelFormat roadFormat() {
    return {.title = "a road file",
            .claimsFile = isRoadFile,
            .parseAsSdf = parseRoad,
            .howToEdit = "change its sections, obstacles and signs there"};
}

std::vector<FileContent> roadWorldFiles(const Road& road, const Target& target) {
    const RoadWorldWriter writer(road, target);
    Element root = writer.surroundings();
    std::vector<Element>& parts = root.children.front().children;
    if (target.dialect == Dialect::Gz) {
        const std::vector<Element> systems = worldSystems(target, {"Sensors", "Imu"});
        parts.insert(parts.begin(), systems.begin(), systems.end());
    }
    parts.insert(parts.begin(),
                 {.name = "!--",
                  .value = {fmt::format(" {}. Edit that, since this is written anew. ", roadWorldMark)}});
    for (const RoadObject& object : road.objects)
        if (object.type->group != RoadClass::Group::Marking)
            parts.push_back(writer.modelOf(object));
    std::vector<FileContent> files{{"world.sdf", printXmlDocument(root)}};
    if (target.dialect == Dialect::Classic)
        files.push_back({"textures/road.material", scriptsOf(road)});
    return files;
}

} // namespace rigsight
