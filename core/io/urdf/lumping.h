#pragma once

#include "core/io/reader.h"

namespace rigsight {

/// Works out which links of a URDF Gazebo merges into their parents, and warns where that gives two
/// sensors one name. The links stay as they are written.
void lumpFixedJoints(Reader& reader, int tree);

} // namespace rigsight
