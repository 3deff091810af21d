#pragma once

#include "core/io/reader.h"

namespace rigsight {

constexpr size_t maxModelDepth = 64;
constexpr size_t maxWorldParts = 500'000; ///< Models, links, visuals, collisions, lights, joints and sensors.

/// Adds the world, or the models and lights, of a tree whose root is `<sdf>`. Throws Failure past a limit.
void readSdf(Reader& reader, int tree);

} // namespace rigsight
