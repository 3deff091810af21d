#pragma once

#include "core/xacro/python/value.h"

namespace rigsight {

class SourceSet;

/// A YAML file as `xacro.load_yaml` gives it, with each scalar's place in the file. Throws Failure.
py::Object loadYaml(const SourceSet& sources, FileId file);

} // namespace rigsight
