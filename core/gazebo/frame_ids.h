#pragma once

// The tags in which a `<sensor>` names the frame of its readings, for each target.

#include "core/model/target.h"
#include "core/text/xml/element.h"

#include <array>

namespace rigsight {

/// Below a `<sensor>`, the elements that name a frame in one release of Gazebo Sim or another.
constexpr std::array<std::string_view, 4> frameIdPaths{"camera/optical_frame_id", "frame_id", "gz_frame_id",
                                                       "ignition_frame_id"};

/// The frame that the target reads from a `<sensor>`; empty for none.
std::string frameIdOf(const Element& sensor, const Target& target);

/// The frame that it names for any target.
std::string anyFrameIdOf(const Element& sensor);

/// Below the sensor, where the target is to be told the frame.
std::vector<std::string> frameIdPathsFor(const Element& sensor, const Target& target);

} // namespace rigsight
