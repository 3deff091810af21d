#pragma once

#include "core/formats/topics.h"

namespace rigsight {

/// As its plugin, the files' own target or a UWSim scene's interfaces name them. A sensor that no bridge
/// carries has its `<topic>`, with the role `own`.
std::vector<Topic> statedTopicsOf(const World& world, const Sensor& sensor);

/// Those that drive a model or report on it, each with the model's index.
std::vector<std::pair<int, Topic>> topicsOfModels(const World& world);

} // namespace rigsight
