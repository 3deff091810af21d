#pragma once

// The allow-list of Fuel servers.

#include <set>
#include <string>
#include <string_view>

namespace rigsight {

struct FuelUri;

/// The servers that models may be downloaded from. A model file alone never adds to them.
class FuelServers {
public:
    /// Returns Gazebo's own servers and those that the user lists in Gazebo's `fuel/config.yaml`. Throws
    /// Failure.
    static FuelServers configured();

    /// Allows a server, given as a URL or as a host with an optional port.
    void add(std::string_view server);
    bool allows(const FuelUri& uri) const;

private:
    std::set<std::string> hosts_;
};

} // namespace rigsight
