#pragma once

// Looks up the ROS topics and frame_ids that a world's files give to its sensors and models.

#include "core/gazebo/topics.h"

namespace rigsight {

/// Returns the target that the files are written for, or the default target if that is unknown.
const Target& targetOf(const World& world);

/// Returns the index of the robot: the first model with a drive plugin or else, among the models with
/// sensors, the one with the most movable joints. Returns `none` if there is no such model.
int robotOf(const World& world);

/// Returns the sensor's topics, as named by its plugin, the files' own target or a converted file. A sensor
/// that no bridge supports gets its `<topic>`, with the role `own`.
std::vector<Topic> statedTopicsOf(const World& world, const Sensor& sensor);

/// Returns the frame_id that the file gives a sensor's readings, without a leading slash. Empty if it gives
/// none.
std::string statedFrameOf(const World& world, const Sensor& sensor);

/// Returns the sensor's topic names for bridges, bags and live topics: the names that the files state, or
/// else those of `defaultRosNamesOf`.
TopicNames rosNamesOf(const World& world, const Sensor& sensor);

/// Returns the topics that command a model or report its state, each with the model's index.
std::vector<std::pair<int, Topic>> topicsOfModels(const World& world);

} // namespace rigsight
