#include "core/render/mesh_asset.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/base/isolation.h"
#include "core/base/text.h"
#include "core/render/casting/mesh_trees.h"
#include "core/render/image_decoding.h"
#include "core/render/mesh_import.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

struct Packer {
    std::string bytes;

    void raw(void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }
};

struct Unpacker {
    std::string_view bytes;

    void raw(void* data, size_t size) { bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size)); }
};

/// Packs or unpacks a mesh for its way from the process that imported it.
void transfer(auto& stream, ImportedMesh& imported) {
    const auto plain = [&](auto&... values) { (stream.raw(&values, sizeof(values)), ...); };
    const auto sized = [&](auto& list) -> auto& {
        size_t count = list.size();
        plain(count);
        list.resize(count);
        return list;
    };
    const auto lists = [&](auto&... each) {
        ((sized(each), stream.raw(each.data(), each.size() * sizeof(each[0]))), ...);
    };
    for (auto& [nodeName, meshName, mesh, look, embeddedAlbedo, embeddedGlow] : sized(imported.parts)) {
        // Unpacked by name, so that no member can be missed.
        auto& [diffuse, specular, emissive, ambient, opacity, roughness, doubleSided, lit, cutsOut, albedoMap,
               emissiveMap, mapSize, mapTurn] = look;
        lists(nodeName, meshName, mesh.positions, mesh.normals, mesh.uvs, mesh.triangles, albedoMap,
              emissiveMap);
        plain(diffuse, specular, emissive, ambient, opacity, roughness, doubleSided, lit, cutsOut, mapSize,
              mapTurn, embeddedAlbedo, embeddedGlow);
    }
    for (std::string& image : sized(imported.embeddedImages))
        lists(image);
}

/// Several times what a sound file of that size needs.
Allowance allowanceFor(const std::string& file) {
    std::error_code error;
    const size_t size = fs::file_size(file, error);
    if (!error && size > maxMeshBytes)
        throw Failure({file}, "limit-exceeded",
                      fmt::format("it is larger than the limit of {} MiB", maxMeshBytes >> 20U));
    const std::string name = toLower(file);
    const bool sizeTellsLittle =
        error || name.ends_with(".gltf") || name.ends_with(".glb"); // side files, compression
    const size_t bytes = sizeTellsLittle ? std::max(error ? 0 : size, size_t{32} << 20U) : size;
    return {2 + static_cast<unsigned>(bytes >> 20U), (size_t{512} << 20U) + 64 * bytes};
}

} // namespace

MeshPart::MeshPart(TriangleMesh triangles)
    : mesh(std::move(triangles)), trees(std::make_shared<const MeshTrees>(mesh)) {
    for (const Vec3f& position : mesh.positions)
        bounds.extend(position.cast<double>());
}

std::vector<const MeshPart*> MeshAsset::partsNamed(const std::string& submesh) const {
    std::vector<const MeshPart*> named;
    for (const MeshPart& part : parts)
        if (submesh.empty() || part.nodeName == submesh || part.meshName == submesh)
            named.push_back(&part);
    return named;
}

std::shared_ptr<const MeshAsset> loadMesh(const std::string& file) {
    const auto job = [&] {
        ImportedMesh imported = importMesh(file);
        Packer packer;
        transfer(packer, imported);
        return std::move(packer.bytes);
    };
    const std::string bytes = runIsolated(job, allowanceFor(file), "mesh-unreadable");
    Unpacker unpacker{bytes};
    ImportedMesh imported;
    transfer(unpacker, imported);

    std::vector<std::shared_ptr<const Texture>> textures;
    textures.reserve(imported.embeddedImages.size());
    for (const std::string& image : imported.embeddedImages)
        textures.push_back(decodeTexture(image, file));
    auto asset = std::make_shared<MeshAsset>();
    for (ImportedMesh::Part& source : imported.parts) {
        MeshPart& part = asset->parts.emplace_back(std::move(source.mesh));
        part.nodeName = std::move(source.nodeName);
        part.meshName = std::move(source.meshName);
        part.material = std::move(source.material);
        part.embeddedAlbedo = source.embeddedAlbedo < 0 ? nullptr : textures.at(source.embeddedAlbedo);
        part.embeddedGlow = source.embeddedGlow < 0 ? nullptr : textures.at(source.embeddedGlow);
    }
    return asset;
}

} // namespace rigsight
