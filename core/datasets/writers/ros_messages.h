#pragma once

// Readings as ROS messages.

#include "core/datasets/dataset_frame.h"
#include "core/text/json.h"

namespace rigsight {

struct RosMessage {
    std::string topic;
    std::string type; ///< As `package/Name`.
    Json fields;      ///< For `MessageType::encode`.
};

/// What the names of a camera's further topics start with. `prefix` is that of its shots.
std::string spaceOfCamera(const RecordedSensor& sensor, const std::string& prefix);

RosMessage transformsMessage(std::string_view topic, Stamp stamp,
                             const std::vector<FrameTransform>& transforms);
RosMessage odometryMessage(Stamp stamp, const DriveOdometry& odometry);
RosMessage jointStatesMessage(Stamp stamp, const JointStates& joints);
void forEachMessageOf(const DatasetSetup& setup, Stamp stamp, const SensorSample& sensorSample,
                      const std::function<void(const RosMessage&)>& take);

/// Calls `take` with a box camera's image with its boxes drawn on it, and not at all for any other sensor.
void sendOverlayOf(const DatasetSetup& setup, Stamp stamp, const SensorSample& sensorSample,
                   const std::function<void(const RosMessage&)>& take);

} // namespace rigsight
