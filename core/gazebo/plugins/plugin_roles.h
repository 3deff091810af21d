// What plugins' parameters and topics mean, whatever a generation calls them.
#pragma once

#include "core/sensors/params/param.h"

namespace rigsight {

/// With the label, type, unit and help of that role, and no key.
Param paramForRole(std::string_view role);

struct Message {
    std::string_view role;
    std::string_view ros; ///< As `package/Name`.
    std::string_view gz;  ///< Empty when the bridge has none.
    bool incoming = false;
};

/// For a topic's role without its `@`.
const Message& messageFor(std::string_view role);

} // namespace rigsight
