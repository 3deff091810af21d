#pragma once

// Reads SDF worlds and models into a World.

#include "core/io/reader.h"

namespace rigsight {

constexpr size_t maxModelDepth = 64;
/// The limit on the total of models, links, visuals, collisions, lights, joints and sensors.
constexpr size_t maxWorldParts = 500'000;

/// Adds the world, or the models and lights, of a tree whose root is `<sdf>`. Throws Failure if
/// `maxModelDepth` or `maxWorldParts` is exceeded.
void readSdf(Reader& reader, int tree);

} // namespace rigsight
