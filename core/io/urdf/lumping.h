#pragma once

// Reproduces Gazebo's fixed-joint lumping for URDF robots.

#include "core/io/reader.h"

namespace rigsight {

/// Sets `lumpedInto` on each URDF link that Gazebo merges into its parent, and warns if merging gives two
/// sensors the same name. The links themselves are not merged.
void lumpFixedJoints(Reader& reader, int tree);

} // namespace rigsight
