#include "core/datasets/writers/bop_models.h"

#include "core/base/bytes.h"
#include "core/model/class_names.h"
#include "core/render/assets/srgb.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"
#include "core/text/json.h"

#include <fmt/format.h>

#include <set>

namespace rigsight {
namespace {

/// An object's mesh in millimetres, centred on its bounding box.
struct BopMesh {
    TriangleMesh mesh;
    std::vector<Rgb8> colours;
};

Pose boxFromWorldOf(const Scene& scene, const LabelledObject& object) {
    return (scene.placement().worldFromModel[object.model] *
            Eigen::Translation3d(boundsInModel(scene, object).center()))
        .inverse();
}

/// Returns a key that is equal for two objects that have the same label, shapes and relative poses.
std::string shapeKeyOf(const Scene& scene, const LabelledObject& object) {
    const Pose modelFromWorld = scene.placement().worldFromModel[object.model].inverse();
    std::string key = std::to_string(object.label);
    for (const uint32_t index : object.instances) {
        const Instance& instance = scene.instances()[index];
        key += fmt::format(" {} {} {} {}", fmt::ptr(instance.part.get()),
                           static_cast<int>(instance.primitive.kind), instance.primitive.straight,
                           textOf(jsonOfRows((modelFromWorld * instance.worldFromShape).affine(), 6)));
    }
    return key;
}

BopMesh bopMeshOf(const Scene& scene, const LabelledObject& object) {
    const Pose boxFromWorld = boxFromWorldOf(scene, object);
    const SrgbTables& srgb = SrgbTables::get();
    BopMesh whole;
    for (const uint32_t index : object.instances) {
        const Instance& instance = scene.instances()[index];
        TriangleMesh piece = trianglesOf(instance, boxFromWorld, 64);
        const bool flat = piece.normals.empty();
        piece.normals.resize(piece.positions.size(), Vec3f::Zero());
        const auto first = static_cast<uint32_t>(whole.colours.size());
        for (const auto& [i, j, k] : piece.triangles) {
            whole.mesh.triangles.push_back({first + i, first + j, first + k});
            for (const uint32_t corner : {i, j, k})
                if (flat)
                    piece.normals[corner] += (piece.positions[j] - piece.positions[i])
                                                 .cross(piece.positions[k] - piece.positions[i]);
        }
        for (size_t i = 0; i < piece.positions.size(); ++i) {
            whole.mesh.positions.emplace_back(piece.positions[i] * 1000);
            whole.mesh.normals.push_back(piece.normals[i].stableNormalized());
            const Colour mapped = instance.albedo && !piece.uvs.empty()
                                      ? srgb.decodeTexel(instance.albedo->sample(piece.uvs[i], 0))
                                      : Colour::Ones();
            const Colour own =
                instance.hasVertexColours ? Colour(piece.colours[i].array()) : instance.material.diffuse;
            whole.colours.push_back(srgb.encode(own * mapped));
        }
    }
    return whole;
}

std::string plyOf(const BopMesh& model) {
    ByteWriter ply{fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float "
                               "x\nproperty float y\nproperty float z\n"
                               "property float nx\nproperty float ny\nproperty float nz\nproperty uchar "
                               "red\nproperty uchar green\nproperty uchar blue\n"
                               "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
                               model.colours.size(), model.mesh.triangles.size())};
    for (size_t i = 0; i < model.colours.size(); ++i)
        ply.raw(bytesOf(model.mesh.positions[i]))
            .raw(bytesOf(model.mesh.normals[i]))
            .put<Rgb8>(model.colours[i]);
    for (const auto& corners : model.mesh.triangles)
        ply.put<uint8_t>(3).raw(bytesOf(corners));
    return ply.bytes;
}

/// Returns the id in the name of the object's mesh file, if the name follows BOP's convention.
std::optional<ClassId> namedIdOf(const Scene& scene, const LabelledObject& object) {
    const Link& link = scene.world().links[scene.instances()[object.instances.front()].link];
    for (const Visual& visual : link.visuals)
        if (const auto* mesh = std::get_if<MeshShape>(&visual.shape);
            mesh && labelOf(scene.world(), link, visual) == object.label)
            return bopIdIn(fs::path(mesh->file).stem().string());
    return std::nullopt;
}

/// Returns the greatest distance between two points. That distance cannot exceed the sum of their distances
/// from the origin, which rules out most pairs.
double diameterOf(std::vector<Vec3f> points) {
    std::ranges::sort(points, std::greater(),
                      [](const Vec3f& p) { return std::tuple(p.squaredNorm(), p.x(), p.y(), p.z()); });
    points.erase(std::ranges::unique(points).begin(), points.end());
    float longest = 0;
    for (size_t i = 0; i < points.size(); ++i)
        for (size_t j = i + 1;
             j < points.size() && points[i].norm() + points[j].norm() > longest * (1 + 1e-5F); ++j)
            longest = std::max(longest, (points[i] - points[j]).norm());
    return longest;
}

} // namespace

BopModels::BopModels(const Scene& scene) : scene_(scene) {
    std::map<std::string, size_t> firstOfShape;
    std::set<ClassId> labels;
    std::vector<size_t> firsts;
    for (const LabelledObject& object : scene.objects()) {
        firsts.push_back(firstOfShape.try_emplace(shapeKeyOf(scene, object), firsts.size()).first->second);
        labels.insert(object.label);
    }
    const bool byLabel = labels.size() == firstOfShape.size() && !labels.contains(0);
    // Each shape gets the id in its file's name, else its label, else the lowest that is free.
    std::map<size_t, int> idOfFirst;
    const auto claim = [&](size_t first, int id) {
        if (!idOfFirst.contains(first) && objects_.try_emplace(id, first).second)
            idOfFirst[first] = id;
    };
    for (const size_t first : firsts)
        if (const auto named = namedIdOf(scene, scene.objects()[first]))
            claim(first, *named);
    for (const size_t first : byLabel ? std::span(firsts) : std::span<size_t>())
        claim(first, scene.objects()[first].label);
    int next = 1;
    for (size_t i = 0; i < firsts.size(); ++i) {
        while (!idOfFirst.contains(firsts[i]))
            claim(firsts[i], next++);
        const LabelledObject& object = scene.objects()[i];
        const Pose& worldFromLink =
            scene.placement().worldFromLink[scene.instances()[object.instances.front()].link];
        placed_[{scene.world().models[object.model].id, object.label}] = {
            idOfFirst[firsts[i]], (boxFromWorldOf(scene, object) * worldFromLink).inverse()};
    }
}

void BopModels::addTo(FrameFiles& files) const {
    const ClassNames names = classNamesOf(scene_.world());
    Json all = Json::object();
    for (const auto& [id, index] : objects_) {
        const LabelledObject& object = scene_.objects()[index];
        Json& info = all[std::to_string(id)] = {
            {"diameter", jsonNumber(diameterOf(bopMeshOf(scene_, object).mesh.positions), 3)}};
        const Vec3 size = boundsInModel(scene_, object).sizes() * 1000;
        for (int axis = 0; axis < 3; ++axis)
            info[fmt::format("min_{}", "xyz"[axis])] = jsonNumber(-size[axis] / 2, 3);
        for (int axis = 0; axis < 3; ++axis)
            info[fmt::format("size_{}", "xyz"[axis])] = jsonNumber(size[axis], 3);
        info.update({{"label", object.label}, {"name", names.at(object.label)}});
        for (const char* folder : {"models", "models_eval"})
            files.addMadeFrom(fmt::format("{}/obj_{:06}.ply", folder, id), &object, "mesh",
                              [this, &object] { return plyOf(bopMeshOf(scene_, object)); });
    }
    for (const std::string folder : {"models", "models_eval"})
        files.add(folder + "/models_info.json", textOf(all, 2) + "\n");
}

} // namespace rigsight
