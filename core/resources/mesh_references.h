#pragma once

// How mesh files name their material files, buffers and textures.

#include "core/base/files/files.h"
#include "core/base/geometry.h"

#include <functional>
#include <optional>

namespace rigsight {

/// A mesh or material file in UTF-8, with any stray bytes as they were: they may be part of a file's name.
std::string meshTextOf(std::string_view bytes, const fs::path& file);

/// Calls `visit` with each line and its number. A line is trimmed, and joined to those that a backslash
/// continues it on.
void forEachMeshLine(std::string_view text, const std::function<void(std::string_view, size_t)>& visit);

/// A name in an OBJ or MTL file without the comment after it. Try the whole name first: 3ds Max writes names
/// such as `Material #25`.
std::string_view withoutTrailingComment(std::string_view name);

/// The file that a mesh or a material file names. Exporters write the path and letter case of the artist's
/// own machine, so the bare name is tried too, in the places where Gazebo models keep their textures.
std::optional<fs::path> findBesideMesh(const fs::path& mesh, std::string_view written);

/// The names after an OBJ file's `mtllib`: several, or one that has spaces in it. They point into
/// `arguments`.
std::vector<std::string_view> materialLibrariesIn(std::string_view arguments, const fs::path& mesh);
/// As `findBesideMesh`; or the one that is named after the mesh, which may have been renamed with it.
std::optional<fs::path> findMaterialLibrary(const fs::path& mesh, std::string_view written);

/// What follows a statement such as `map_Kd` in an MTL file.
struct MtlTexture {
    std::string_view file; ///< It points into the arguments.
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
/// The same file with other JSON.
std::string joinGltf(const GltfParts& parts, std::string json);

} // namespace rigsight
