#pragma once

#include "core/gazebo/topics.h"
#include "core/sensors/sensor_kind.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

enum class Porting {
    Migration,  ///< As little changes as can, and the frame stays.
    Completion, ///< Where it stands, with an optical frame and a camera info that is true.
    Whole,      ///< The same, under the ROS names that it has in bags and live topics.
    Snippet,    ///< The same, leaning on no other frame and on no default.
};

struct PortedSensor {
    /// The first is a copy of its element, and what it keeps of that has its spans. Gazebo Sim needs one for
    /// each camera of a multicamera.
    std::vector<Element> sensors;
    std::vector<Element> modelPlugins;
    std::string newFrame;      ///< An optical frame that it is stamped with and that the model lacks.
    std::vector<Topic> topics; ///< Under the ROS names that it had before, if it had any.
    std::vector<Span> lost;    ///< The settings of its plugin that the target has no place for.
};

/// The `<sensor>` for a target, with its plugin and frame. Elements that Rigsight does not know are carried
/// over. What the target cannot express is reported in `notes`. The sensor must have a link and be no plugin.
PortedSensor portSensor(const World& world, const Sensor& sensor, const Target& target, Porting porting,
                        Diagnostics& notes, const std::string& frame = "");

/// Empty when the sensor can be written.
std::string whyNotWritable(const Sensor& sensor);

} // namespace rigsight
