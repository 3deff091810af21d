#pragma once

#include <set>
#include <string>
#include <string_view>

namespace rigsight {

struct FuelUri;

/// The servers that models may be downloaded from. A model file alone never adds to them.
class FuelServers {
public:
    /// Gazebo's own, and those that the user has listed in Gazebo's `fuel/config.yaml`. Throws Failure.
    static FuelServers configured();

    /// A URL, or a host with any port.
    void add(std::string_view server);
    bool allows(const FuelUri& uri) const;

private:
    std::set<std::string> hosts_;
};

} // namespace rigsight
