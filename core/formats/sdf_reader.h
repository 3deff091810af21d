#pragma once

#include "core/formats/reader.h"

namespace rigsight {

constexpr size_t maxModelDepth = 64;
constexpr size_t maxWorldParts = 500'000; ///< Models, links, visuals, collisions, lights, joints and sensors.

/// Adds the world, or the models and lights, under an `<sdf>` element. Throws Failure past a limit.
void readSdf(Reader& reader, const Element& root);

} // namespace rigsight
