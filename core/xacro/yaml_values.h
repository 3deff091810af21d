#pragma once

// Implements `xacro.load_yaml`.

#include "core/xacro/python/value.h"

namespace rigsight {

class SourceSet;

/// Returns a YAML file as Python values, with each scalar's position in the file. Throws Failure.
py::Object loadYaml(const SourceSet& sources, FileId file);

} // namespace rigsight
