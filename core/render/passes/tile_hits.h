#pragma once

// Hands a view's primary hits to a pass tile by tile. hit_buffer.cpp defines these.

#include "core/render/passes/hit_buffer.h"

namespace rigsight {

/// Called on all cores with a tile's pixels, their rays and what those hit.
using TileHitsWork = std::function<void(const PixelBatch&, const RayBatch&, const HitBatch&)>;

/// Like `traceView`, and passes on each tile once it is in `buffer`, while it is still in the cache.
void traceView(const Scene& scene, const View& view, HitBuffer& buffer, const TileHitsWork& work);
/// Passes on the tiles of a buffer that was traced for the same scene and view.
void forEachTileOfHits(const Scene& scene, const View& view, const HitBuffer& buffer,
                       const TileHitsWork& work);

} // namespace rigsight
