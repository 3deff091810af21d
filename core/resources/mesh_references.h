#pragma once

// How mesh files name their material files, buffers and textures.

#include "core/base/files/files.h"
#include "core/base/geometry.h"

#include <functional>
#include <optional>

namespace rigsight {

/// Converts a mesh or material file to UTF-8. Invalid bytes are kept, since they may be part of a file name.
std::string meshTextOf(std::string_view bytes, const fs::path& file);

/// Calls `visit` with each line and its number, counted from 1. Lines are trimmed, and a line that ends in a
/// backslash is joined to the next.
void forEachMeshLine(std::string_view text, const std::function<void(std::string_view, size_t)>& visit);

/// Strips a trailing comment from a name in an OBJ or MTL file. Try the whole name first: 3ds Max writes
/// names such as `Material #25`.
std::string_view withoutTrailingComment(std::string_view name);

/// Finds a file that a mesh or material file names, or returns nullopt. Exporters write the path and letter
/// case of the artist's own machine, so the bare name is tried too, in the places where Gazebo models keep
/// their textures.
std::optional<fs::path> findBesideMesh(const fs::path& mesh, std::string_view written);

/// Splits the arguments of an OBJ file's `mtllib` into several names, or one name that has spaces in it. The
/// results point into `arguments`.
std::vector<std::string_view> materialLibrariesIn(std::string_view arguments, const fs::path& mesh);
/// Finds an MTL file like `findBesideMesh`. Falls back to the one named after the mesh, since the two may
/// have been renamed together.
std::optional<fs::path> findMaterialLibrary(const fs::path& mesh, std::string_view written);

/// The arguments of a texture statement in an MTL file, such as `map_Kd`.
struct MtlTexture {
    std::string_view file; ///< Points into the parsed arguments.
    Vec2 scale = Vec2::Ones(), offset = Vec2::Zero();
    bool clamps = false;
};
MtlTexture parseMtlTexture(std::string_view arguments);

/// The parts of a `.gltf` or `.glb` file. They point into its bytes.
struct GltfParts {
    std::string_view json, binary;
    bool isBinary = false;
};
GltfParts splitGltf(std::string_view bytes);
/// Reassembles a `.gltf` or `.glb` file with its JSON replaced by `json`.
std::string joinGltf(const GltfParts& parts, std::string json);

} // namespace rigsight
