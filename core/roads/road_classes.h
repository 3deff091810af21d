#pragma once

// The catalogue of obstacles, signs and markings that can appear on a road.

#include "core/base/geometry.h"
#include <string>
#include <vector>

namespace rigsight {

/// A class of road object. Its `id` is the label that KITcar's simulator uses.
struct RoadClass {
    enum class Group { Obstacle, Sign, Marking };

    uint16_t id;
    Group group;
    std::string kind; ///< The name in road files. A sign and a marking may share one.
    /// The default size along the road, across it and up, in metres. For a marking, a width of 0 means one
    /// lane, and -1 both lanes.
    Vec3 size;

    /// Returns a unique name, such as `stop_sign` or `stop_line_marking`.
    std::string name() const;
};

const std::vector<RoadClass>& roadClasses();
/// Returns the class of that group and kind, which must exist.
const RoadClass& roadClass(RoadClass::Group group, std::string_view kind);
std::vector<std::string> kindsOf(RoadClass::Group group);

} // namespace rigsight
