#pragma once

// Rewrites a `<sensor>` for a target release of Gazebo, with its ROS plugin, topics and frame_id.

#include "core/gazebo/topics.h"
#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

enum class Porting {
    Migration,  ///< Changes as little as possible, and keeps the frame_id.
    Completion, ///< Completes the sensor in place, with an optical frame and a correct camera info.
    Whole,      ///< Like `Completion`, with the ROS names that the sensor has in bags and live topics.
    Snippet,    ///< Like `Whole`, but self-contained: it relies on no other frame and on no default.
};

struct PortedSensor {
    /// The resulting `<sensor>` elements. The first is a copy of the original, and the parts that it keeps
    /// have their source spans. Gazebo Sim needs one element for each camera of a multicamera.
    std::vector<Element> sensors;
    std::vector<Element> modelPlugins;
    /// A frame that the sensor's frame_id names and the model lacks; empty if none need be added.
    std::string newFrame;
    std::vector<Topic> topics; ///< The topics, under their former ROS names if they had any.
    std::vector<Span> lost;    ///< The plugin's settings that the target cannot express.
};

/// Returns the `<sensor>` for a target, with its plugin and frame_id. Elements that Rigsight does not know
/// are carried over. What the target cannot express is reported in `notes`. A `frame` that is not empty
/// becomes the frame_id. The sensor must be on a link, and must not be a plugin.
PortedSensor portSensor(const World& world, const Sensor& sensor, const Target& target, Porting porting,
                        Diagnostics& notes, const std::string& frame = "");

/// Returns why the sensor cannot be written, or an empty string if it can.
std::string whyNotWritable(const Sensor& sensor);

} // namespace rigsight
