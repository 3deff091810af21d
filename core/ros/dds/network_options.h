#pragma once

#include "core/base/diagnostic.h"

namespace rigsight {

struct NetworkOptions {
    int domain = 0;
    std::string
        interface; ///< Whose network may subscribe and send commands too; empty for this machine only.
    bool isDiscoveryOff = false; ///< No other process is found, and none finds this one.

    /// "domain 0, on this machine only".
    std::string text() const;
};

/// From `ROS_DOMAIN_ID`, `ROS_LOCALHOST_ONLY` and `ROS_AUTOMATIC_DISCOVERY_RANGE`. The last two can only
/// narrow what `interface` opens: ROS's own setup script sets the range to `SUBNET`, so that is no sign of
/// the user's wish. Throws Failure.
NetworkOptions networkFromEnvironment(const std::string& interface, Diagnostics& problems);

/// Those that are up with an IPv4 address, without loopback.
std::vector<std::string> networkInterfaces();

} // namespace rigsight
