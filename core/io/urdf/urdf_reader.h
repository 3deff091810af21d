#pragma once

#include "core/io/reader.h"

namespace rigsight {

/// Adds the robot of a tree whose root is `<robot>` as one model, with its links as they are written.
/// A tree that is included has its model already.
void readUrdf(Reader& reader, int tree);

} // namespace rigsight
