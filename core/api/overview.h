#pragma once

#include "core/model/world.h"

namespace rigsight {

class Assets;

/// The world with one more camera, the last of its sensors, which looks at all the user's geometry from the
/// front left and above. Throws Failure, naming `file`, when there is nothing to see.
World withOverviewCamera(const std::shared_ptr<const World>& world, const Assets& assets,
                         const std::string& file);

} // namespace rigsight
