#pragma once

#include "core/base/geometry.h"
#include <string>
#include <vector>

namespace rigsight {

/// A kind of thing on a road, with KITcar's id for its label.
struct RoadClass {
    enum class Group { Obstacle, Sign, Marking };

    uint16_t id;
    Group group;
    std::string kind; ///< As a road file has it. A sign and a marking may share one.
    /// Along the road, across it and up, in metres. For a marking, 0 across is one lane, and -1 both.
    Vec3 size;

    /// Distinct: `stop_sign`, `stop_line_marking`.
    std::string name() const;
};

const std::vector<RoadClass>& roadClasses();
/// There must be one.
const RoadClass& roadClass(RoadClass::Group group, std::string_view kind);
std::vector<std::string> kindsOf(RoadClass::Group group);

} // namespace rigsight
