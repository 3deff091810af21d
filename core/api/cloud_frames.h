#pragma once

// Lists the coordinate frames in which a merged point cloud can be expressed.

#include "core/model/kinematics/placement.h"

namespace rigsight {

struct NamedFrame {
    std::string name;
    Pose worldFromFrame;
};

/// Returns `world`, the links of the models that have sensors, each sensor, and each camera's `NAME_optical`
/// frame. A frame whose name is already taken is listed under its full id.
std::vector<NamedFrame> cloudFramesOf(const World& world, const Overrides& overrides);

} // namespace rigsight
