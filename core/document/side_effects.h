#pragma once

#include "core/source/element_path.h"
#include "core/world/world.h"

namespace rigsight {

/// What differs between two readings besides the value at `path` in the sensor `subjectId`, named for a
/// message. That sensor's own plugins may follow it freely: they often repeat its rate on purpose.
std::vector<std::string> sideEffects(const World& before, const World& after, const std::string& subjectId,
                                     const ElementPath& path);

} // namespace rigsight
