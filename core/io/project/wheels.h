// Finds a robot's wheels from its geometry, so that they roll as a project moves it.
#pragma once

#include "core/model/kinematics/motion.h"

namespace rigsight {

class Assets;
class Scene;
struct World;

/// Returns the model's joints that turn without limit about a level axis, and carry something round that
/// reaches down as far as the model does.
std::vector<Wheel> wheelsOf(const Scene& scene, int model);
/// Makes each moving model that has wheels roll them, and steer between its keyframes.
void rollWheels(World& world, const Assets& assets);

} // namespace rigsight
