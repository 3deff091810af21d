#pragma once

// Converts sensor readings, transforms, odometry and joint states to ROS messages.

#include "core/datasets/dataset_frame.h"
#include "core/text/json.h"

namespace rigsight {

struct RosMessage {
    std::string topic;
    std::string type; ///< The message type, as `package/Name`.
    Json fields;      ///< The content, as `MessageType::encode` takes it.
};

/// Returns the prefix of a camera's additional topics, such as its detections. `prefix` is the camera's
/// `AnnotatedImage::prefix`.
std::string cameraTopicPrefix(const RecordedSensor& sensor, const std::string& prefix);

RosMessage transformsMessage(std::string_view topic, Stamp stamp,
                             const std::vector<FrameTransform>& transforms);
RosMessage odometryMessage(Stamp stamp, const DriveOdometry& odometry);
RosMessage jointStatesMessage(Stamp stamp, const JointStates& joints);
void forEachMessageOf(const DatasetSetup& setup, Stamp stamp, const SensorSample& sample,
                      const std::function<void(const RosMessage&)>& take);

/// Calls `take` with a bounding box camera's image with its boxes drawn on. Does nothing for other sensors.
void sendOverlayOf(const DatasetSetup& setup, Stamp stamp, const SensorSample& sample,
                   const std::function<void(const RosMessage&)>& take);

} // namespace rigsight
