#pragma once

// Builds terrain meshes from SDF `<heightmap>` images.

#include "core/model/shape.h"
#include "core/render/assets/mesh_asset.h"

namespace rigsight {

/// A larger heightmap is scaled down to this many samples a side, which makes two million triangles.
constexpr int maxTerrainSide = 1025;

/// Returns a mesh with one part for each texture layer that appears on it. Throws Failure.
std::shared_ptr<const MeshAsset> loadTerrain(const HeightmapShape& shape);

} // namespace rigsight
