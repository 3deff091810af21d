#include "core/io/sdf/sdf_shapes.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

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

HeightmapShape readHeightmap(Reader& reader, const Element& heightmap) {
    HeightmapShape shape{.size = reader.vector(&heightmap, "size", Vec3::Ones(), Reader::notNegative),
                         .position = reader.vector(&heightmap, "pos", Vec3::Zero())};
    if (heightmap.childText("uri").empty())
        reader.error(heightmap, "value-invalid", "<heightmap> has no <uri>");
    else
        shape.file = reader.findFile(*heightmap.child("uri"), heightmap.childText("uri"), "heightmap");
    // Each texture after the first is blended in by the preceding <blend>.
    constexpr size_t maxLayers = 5;
    const std::vector<const Element*> blends = heightmap.childrenNamed("blend");
    for (const Element* texture : heightmap.childrenNamed("texture")) {
        if (shape.layers.size() > std::min(blends.size(), maxLayers - 1))
            break;
        const Element* blend = shape.layers.empty() ? nullptr : blends[shape.layers.size() - 1];
        const Element* diffuse = texture->child("diffuse");
        shape.layers.push_back(
            {diffuse ? reader.findFile(*diffuse, diffuse->value.text, "texture") : "",
             reader.number(texture, "size", 10, {1e-6, 1e7}),
             reader.number(blend, "min_height", 0) + reader.number(blend, "fade_dist", 0) / 2});
    }
    return shape;
}

Shape readPolylines(Reader& reader, const Element& geometry) {
    PolylineShape shape{.height =
                            reader.number(geometry.child("polyline"), "height", 1, Reader::notNegative)};
    constexpr size_t maxPolylinePoints = 10'000;
    size_t points = 0;
    for (const Element* polyline : geometry.childrenNamed("polyline")) {
        std::vector<Vec2>& outline = shape.outlines.emplace_back();
        for (const Element* point : polyline->childrenNamed("point"))
            outline.emplace_back(reader.numbers(point, "", {0, 0}).data());
        points += outline.size();
    }
    if (points <= maxPolylinePoints)
        return shape;
    reader.error(geometry, "limit-exceeded",
                 fmt::format("the polyline has more than the limit of {} points", maxPolylinePoints));
    return {};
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
    if (shape.name == "heightmap")
        return readHeightmap(reader, shape);
    if (shape.name == "polyline")
        return readPolylines(reader, *owner.child("geometry"));
    if (shape.name != "empty")
        reader.warning(shape, "geometry-unsupported",
                       fmt::format("<{}> geometry is kept in the file but not shown", shape.name));
    return {};
}

} // namespace rigsight
