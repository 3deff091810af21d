#pragma once

// Roles name what a plugin's parameter or topic means, whatever its tag is in each generation. An unknown
// role throws std::logic_error.

#include "core/sensors/params/param.h"

namespace rigsight {

/// Returns a parameter with the role's label, type, unit and help, and no key.
Param paramForRole(std::string_view role);

struct Message {
    std::string_view role;
    std::string_view ros; ///< The ROS message type, as `package/Name`.
    std::string_view gz;  ///< The Gazebo message type; empty if the bridge has none.
    bool incoming = false;
};

/// Returns the message types for a topic's role, given without its `@`.
const Message& messageFor(std::string_view role);

} // namespace rigsight
