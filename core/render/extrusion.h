#pragma once

#include "core/render/triangle_mesh.h"
#include "core/world/shape.h"

namespace rigsight {

/// The closed solid, whichever way each outline winds. Outlines must not cross.
TriangleMesh extrude(const PolylineShape& shape);

} // namespace rigsight
