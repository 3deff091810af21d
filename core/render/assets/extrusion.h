#pragma once

#include "core/model/shape.h"
#include "core/render/assets/triangle_mesh.h"

namespace rigsight {

/// The closed solid, whichever way each outline winds. Outlines must not cross.
TriangleMesh extrude(const PolylineShape& shape);

} // namespace rigsight
