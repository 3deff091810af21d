#pragma once

// Reads SDF worlds and models into a World.

#include "core/io/reader.h"

namespace rigsight {

/// Adds the world, or the models and lights, of a tree whose root is `<sdf>`. Throws Failure if the models
/// nest too deeply or have too many parts.
void readSdf(Reader& reader, int tree);

} // namespace rigsight
