#pragma once

#include "core/render/rays.h"

namespace rigsight {

struct Instance;

/// The geometry at a hit, in the world frame.
struct Surface {
    Vec3f normal; ///< Smooth across a mesh's facets; of unit length, on the side that was seen.
    /// Where shadow rays start: lifted off a facet onto the curved surface that it stands for.
    Vec3f shadowStart;
    Vec2f uv;
    float uvPerArea; ///< Texture area for each square metre of surface.
};

/// Fills in `flatFaces` from the instance's transform. Floors and walls fill most of most images.
void prepareFlatFaces(Instance& instance);

/// `uv` and `uvPerArea` are zero unless `textured`.
Surface surfaceAt(const Instance& instance, const Spot& spot, const Vec3f& position,
                  const Vec3f& rayDirection, bool textured);

} // namespace rigsight
