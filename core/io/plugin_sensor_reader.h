// Plugins of a model that Rigsight reads as sensors: true poses (P3D and OdometryPublisher), and vendors'
// IMUs, GPS receivers and magnetometers.
#pragma once

#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

class Reader;

/// Adds a sensor for each one, once all models are read.
void readPosePlugins(Reader& reader);

/// Adds a sensor for each IMU, GPS and magnetometer plugin, once all models are read. It is in no tree.
void readPluginSensors(Reader& reader);

} // namespace rigsight
