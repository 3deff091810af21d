#pragma once

#include "core/sensors/sensor_kind.h"

namespace rigsight {

constexpr std::string_view cloudAxesCaveat = "Gazebo Sim's points have X forward although they carry the "
                                             "optical frame; build the cloud from the depth "
                                             "image, or stamp the points with the link's frame";

inline GzTopic imageTopic(std::string suffix) {
    return {std::move(suffix), "sensor_msgs/msg/Image", "gz.msgs.Image"};
}

inline GzTopic cameraInfoTopic(std::string suffix) {
    return {std::move(suffix), "sensor_msgs/msg/CameraInfo", "gz.msgs.CameraInfo"};
}

inline GzTopic cloudTopic(std::string suffix) {
    return {std::move(suffix), "sensor_msgs/msg/PointCloud2", "gz.msgs.PointCloudPacked"};
}

/// For a kind whose topics do not depend on its settings.
inline auto always(std::vector<GzTopic> topics) {
    return [topics = std::move(topics)](const Config&) { return topics; };
}

} // namespace rigsight
