#pragma once

// The tags in which a `<sensor>` names the frame_id of its readings, for each target.

#include "core/model/target.h"
#include "core/text/xml/element.h"

#include <array>

namespace rigsight {

/// Below a `<sensor>`, the elements that name a frame in one release of Gazebo Sim or another.
constexpr std::array<std::string_view, 4> frameIdPaths{"camera/optical_frame_id", "frame_id", "gz_frame_id",
                                                       "ignition_frame_id"};

/// Returns the frame_id that the target reads from a `<sensor>`, or an empty string.
std::string frameIdOf(const Element& sensor, const Target& target);

/// Returns the frame_id that a `<sensor>` states for any target, or an empty string.
std::string anyFrameIdOf(const Element& sensor);

/// Returns the paths below the `<sensor>` at which to write the frame_id for the target.
std::vector<std::string> frameIdPathsFor(const Element& sensor, const Target& target);

} // namespace rigsight
