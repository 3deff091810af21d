#pragma once

// Reads a URDF robot, including its `<gazebo>` blocks, into a World.

#include "core/io/reader.h"

namespace rigsight {

/// Adds the robot of a tree whose root is `<robot>` as one model, without merging its links. An included tree
/// fills the model that was already created for it.
void readUrdf(Reader& reader, int tree);

} // namespace rigsight
