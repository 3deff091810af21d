#pragma once

// Reads a UWSim scene as SDF. Each vehicle becomes an include of its URDF, with its devices as sensors.

#include "core/io/model_format.h"

namespace rigsight {

ModelFormat uwsimFormat();

} // namespace rigsight
