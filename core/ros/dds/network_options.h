#pragma once

// The DDS domain and network interface that live topics use, and the ROS variables that set them.

#include "core/base/diagnostic.h"

namespace rigsight {

struct NetworkOptions {
    int domain = 0;
    /// The network interface through which other machines may subscribe and send commands; empty for this
    /// machine only.
    std::string interface;
    /// If true, this process discovers no other, and no other discovers it.
    bool isDiscoveryOff = false;

    /// Returns a description such as "domain 0, on this machine only".
    std::string text() const;
};

/// Reads the options from `ROS_DOMAIN_ID`, `ROS_LOCALHOST_ONLY` and `ROS_AUTOMATIC_DISCOVERY_RANGE`. The last
/// two can only restrict the access that `interface` opens: ROS's own setup script sets the range to
/// `SUBNET`, so that value does not show what the user wants. Throws Failure.
NetworkOptions networkFromEnvironment(const std::string& interface, Diagnostics& problems);

/// Returns the names of the network interfaces that are up and have an IPv4 address, except loopback.
std::vector<std::string> networkInterfaces();

} // namespace rigsight
