// A true pose is a model's plugin: Gazebo Classic's P3D, or Gazebo Sim's OdometryPublisher.
#pragma once

#include "core/source/element.h"
#include "core/world/target.h"

namespace rigsight {

class Reader;

/// Adds a sensor for each one, once all models are read.
void readPosePlugins(Reader& reader);

} // namespace rigsight
