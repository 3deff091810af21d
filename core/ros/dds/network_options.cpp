#include "core/ros/dds/network_options.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace rigsight {

namespace {

std::string variableNamed(const char* name) {
    const char* text = std::getenv(name);
    return std::string(trim(text ? text : ""));
}

int domainFromEnvironment() {
    constexpr int highest = 232; // a higher domain's ports would exceed 65535
    const std::string text = variableNamed("ROS_DOMAIN_ID");
    const double id = text.empty() ? 0 : parseNumber(text).value_or(-1);
    if (id < 0 || id > highest || id != std::floor(id))
        throw Failure({}, "value-invalid",
                      fmt::format("ROS_DOMAIN_ID is {}, which is not a whole number from 0 to {}",
                                  inQuotes(text), highest));
    return static_cast<int>(id);
}

} // namespace

std::string NetworkOptions::text() const {
    if (isDiscoveryOff)
        return fmt::format("domain {}, with discovery off", domain);
    return fmt::format("domain {}, {}", domain,
                       interface.empty() ? "on this machine only" : "on the network of " + interface);
}

NetworkOptions networkFromEnvironment(const std::string& interface, Diagnostics& problems) {
    NetworkOptions options{domainFromEnvironment(), interface == "lo" ? "" : interface};
    if (const std::vector<std::string> known = networkInterfaces();
        !options.interface.empty() && std::ranges::count(known, interface) == 0)
        throw Failure({}, "interface-unknown",
                      fmt::format("no network interface named {} is up; {}", inQuotes(interface),
                                  known.empty() ? "there is only loopback" : "there is " + listed(known)));
    // ROS_LOCALHOST_ONLY takes precedence, and an unknown range counts as LOCALHOST, as in rcl.
    const bool localOnly = variableNamed("ROS_LOCALHOST_ONLY") == "1";
    const std::string range = localOnly ? "LOCALHOST" : variableNamed("ROS_AUTOMATIC_DISCOVERY_RANGE");
    options.isDiscoveryOff = range == "OFF";
    if (options.isDiscoveryOff)
        problems.warning({}, "network-closed",
                         "ROS_AUTOMATIC_DISCOVERY_RANGE is OFF, so no node will find these topics");
    if (range.empty() || range == "SUBNET" || range == "SYSTEM_DEFAULT" || options.interface.empty())
        return options;
    problems.warning(
        {}, "network-closed",
        fmt::format("{} keeps ROS on this machine, so {} is not opened",
                    localOnly ? "ROS_LOCALHOST_ONLY=1" : "ROS_AUTOMATIC_DISCOVERY_RANGE=" + range,
                    interface));
    options.interface.clear();
    return options;
}

std::vector<std::string> networkInterfaces() {
    std::set<std::string> names;
    if (ifaddrs* all = nullptr; getifaddrs(&all) == 0) {
        for (const ifaddrs* each = all; each; each = each->ifa_next)
            if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
                (each->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP)
                names.emplace(each->ifa_name);
        freeifaddrs(all);
    }
    return {names.begin(), names.end()};
}

} // namespace rigsight
