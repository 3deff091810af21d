#pragma once

// Extrusion of SDF `<polyline>` outlines into triangle meshes.

#include "core/model/shape.h"
#include "core/render/assets/triangle_mesh.h"

namespace rigsight {

/// Returns the closed solid from z = 0 to the shape's height. Outlines may wind either way, but must not
/// cross.
TriangleMesh extrude(const PolylineShape& shape);

} // namespace rigsight
