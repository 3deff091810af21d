#pragma once

#include "core/model/placement.h"

namespace rigsight {

struct NamedFrame {
    std::string name;
    Pose worldFromFrame;
};

/// What clouds can be given in: `world`, the links of the models that have sensors, each sensor, and for a
/// camera `NAME_optical`. A name that several share is given whole, as an id.
std::vector<NamedFrame> cloudFramesOf(const World& world, const Overrides& overrides);

} // namespace rigsight
