#pragma once

// How the entities of a world refer to each other and to classes.

#include <cstdint>

namespace rigsight {

/// The index that refers to nothing: no parent model, or the world instead of a link.
constexpr int none = -1;

using ClassId = uint16_t;

} // namespace rigsight
