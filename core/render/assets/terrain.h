#pragma once

#include "core/model/shape.h"
#include "core/render/assets/mesh_asset.h"

namespace rigsight {

/// A larger image is scaled down to this many samples a side: two million triangles.
constexpr int maxTerrainSide = 1025;

/// One part for each texture layer. Throws Failure.
std::shared_ptr<const MeshAsset> loadTerrain(const HeightmapShape& shape);

} // namespace rigsight
