#pragma once

// Reads the model plugins that Rigsight treats as sensors: ground-truth poses (P3D and OdometryPublisher),
// and third-party IMUs, GPS receivers and magnetometers.

namespace rigsight {

class Reader;

/// Adds a sensor for each P3D and OdometryPublisher plugin. Call this after all models have been read.
void readPosePlugins(Reader& reader);

/// Adds a sensor for each IMU, GPS and magnetometer plugin. Call this after all models have been read. The
/// `tree` of each added sensor is `none`.
void readPluginSensors(Reader& reader);

/// Gives each GPS the origin that migration stored in it, unless the world states one. Call this after all
/// models have been read.
void readStoredGpsOrigins(Reader& reader);

} // namespace rigsight
