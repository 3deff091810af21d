#pragma once

// Gives Python a sensor's output as NumPy arrays that share its memory.

#include "core/api/rendering.h"
#include "python/native/calls.h"

namespace rigsight {

/// Returns the attributes of a `rigsight.Frame`, by name.
py::dict fieldsOf(const SensorOutput& output);

/// Returns a 4x4 array.
py::object arrayOf(const Pose& pose);

void bindFrames(py::module_& module);

} // namespace rigsight
