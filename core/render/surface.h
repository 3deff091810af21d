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

/// Finds the surfaces of a run of hits. Neighbouring rays mostly meet one triangle, so it keeps the last.
class SurfaceFinder {
public:
    /// `uv` and `uvPerArea` are zero unless `textured`.
    Surface at(const Instance& instance, const Spot& spot, const Vec3f& position, const Vec3f& rayDirection,
               bool textured);

private:
    void enterFacet(const Instance& instance, uint32_t face);
    Surface onFacet(const Spot& spot, const Vec3f& position, bool textured) const;

    const Instance* instance_ = nullptr;
    uint32_t face_ = 0;
    Vec3f ab_ = Vec3f::Zero(), ac_ = Vec3f::Zero(); ///< Two of its edges, in the shape's frame.
    Vec3f normal_ = Vec3f::Zero();
    Vec2f uvA_ = Vec2f::Zero(), uvAb_ = Vec2f::Zero(), uvAc_ = Vec2f::Zero();
    float uvPerArea_ = 0;
    bool curved_ = false; ///< Whether its corners' normals differ from its own.
};

/// For a single hit.
inline Surface surfaceAt(const Instance& instance, const Spot& spot, const Vec3f& position,
                         const Vec3f& rayDirection, bool textured) {
    return SurfaceFinder().at(instance, spot, position, rayDirection, textured);
}

} // namespace rigsight
