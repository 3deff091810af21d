#pragma once

#include "core/base/geometry.h"

#include <string>
#include <variant>

namespace rigsight {

// Sizes are in metres. Each primitive is centred on its frame, with its length along Z.

struct BoxShape {
    Vec3 size = Vec3::Ones();
};
struct SphereShape {
    double radius = 1;
};
struct CylinderShape {
    double radius = 1;
    double length = 1;
};
struct CapsuleShape {
    double radius = 0.5;
    double length = 1; ///< Of the straight part, between the two half spheres.
};
struct ConeShape {
    double radius = 1; ///< Of the base, which is at -Z.
    double length = 1;
};
struct EllipsoidShape {
    Vec3 radii = Vec3::Ones();
};
struct PlaneShape {
    Vec3 normal = Vec3::UnitZ();
    Vec2 size = Vec2::Ones();
};
struct MeshShape {
    std::string uri;  ///< As written.
    std::string file; ///< Empty when the URI was not found.
    Vec3 scale = Vec3::Ones();
    std::string submesh;  ///< The one part to show; empty for all.
    bool centred = false; ///< Moves the middle of that part to the origin.
};

/// `monostate` stands for geometry that is absent or could not be read.
using Shape = std::variant<std::monostate, BoxShape, SphereShape, CylinderShape, CapsuleShape, ConeShape,
                           EllipsoidShape, PlaneShape, MeshShape>;

} // namespace rigsight
