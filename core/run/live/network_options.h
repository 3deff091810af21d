#pragma once

#include "core/base/diagnostic.h"

namespace rigsight {

struct NetworkOptions {
    int domain = 0;
    std::string interface; ///< Empty for loopback.

    /// "domain 0, on this machine only".
    std::string text() const;
};

/// `ROS_DOMAIN_ID`, or 0. Throws Failure.
int domainFromEnvironment();

/// Those that are up with an IPv4 address, without loopback.
std::vector<std::string> networkInterfaces();

} // namespace rigsight
