#pragma once

#include "core/render/mesh_asset.h"
#include "core/world/shape.h"

namespace rigsight {

/// A larger picture is scaled down to this many samples a side: two million triangles.
constexpr int maxTerrainSide = 1025;

/// One part for each texture layer. Throws Failure.
std::shared_ptr<const MeshAsset> loadTerrain(const HeightmapShape& shape);

} // namespace rigsight
