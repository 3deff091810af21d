#pragma once

// The geometry of visuals and collisions. Sizes are in metres. Each primitive is centred on its frame, with
// its length along Z.

#include "core/base/geometry.h"

#include <string>
#include <variant>
#include <vector>

namespace rigsight {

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
    double length = 1; ///< The length of the cylinder between the two hemispheres.
};
struct ConeShape {
    double radius = 1; ///< The radius of the base, which is at -Z.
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
    std::string uri;  ///< The URI as written in the file.
    std::string file; ///< Empty when the URI was not found.
    Vec3 scale = Vec3::Ones();
    std::string submesh;  ///< The one part to show; empty for all.
    bool centred = false; ///< Moves the middle of that part to the origin.
};

/// Terrain from an image seen from above, with +Y at its top. Its brightest pixel is `size.z()` high.
struct HeightmapShape {
    struct Layer {
        std::string texture;
        double tileSize = 10;
        double from = 0; ///< The height at which this layer takes over from the previous one.
    };

    std::string file; ///< Empty when the URI was not found.
    Vec3 size = Vec3::Ones();
    Vec3 position = Vec3::Zero(); ///< The position of the centre of the terrain's base.
    std::vector<Layer> layers;
};
/// Polygons in the XY plane, extruded upwards from z = 0. A polygon inside another is a hole.
struct PolylineShape {
    std::vector<std::vector<Vec2>> outlines;
    double height = 1;
};

/// `monostate` stands for geometry that is absent or could not be read.
using Shape = std::variant<std::monostate, BoxShape, SphereShape, CylinderShape, CapsuleShape, ConeShape,
                           EllipsoidShape, PlaneShape, MeshShape, HeightmapShape, PolylineShape>;

} // namespace rigsight
