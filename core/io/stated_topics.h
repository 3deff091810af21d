#pragma once

#include "core/gazebo/topics.h"

namespace rigsight {

/// The target that the files are written for, or the default one.
const Target& targetOf(const World& world);

/// The model that is driven: the first with a drive plugin or else, of those with sensors, the one with most
/// joints. `none` for no such model.
int robotOf(const World& world);

/// As its plugin, the files' own target or a converted file names them. A sensor that no bridge
/// carries has its `<topic>`, with the role `own`.
std::vector<Topic> statedTopicsOf(const World& world, const Sensor& sensor);

/// The frame that the file stamps a sensor's readings with; empty for none.
std::string statedFrameOf(const World& world, const Sensor& sensor);

/// The names that bridges, bags and live topics all use for it: the stated ones, or else `defaultRosNamesOf`.
TopicNames rosNamesOf(const World& world, const Sensor& sensor);

/// Those that drive a model or report on it, each with the model's index.
std::vector<std::pair<int, Topic>> topicsOfModels(const World& world);

} // namespace rigsight
