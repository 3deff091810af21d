#include "core/run/live/network_options.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <cmath>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>

namespace rigsight {

std::string NetworkOptions::text() const {
    return fmt::format("domain {}, {}", domain,
                       interface.empty() ? "on this machine only" : "on the network of " + interface);
}

int domainFromEnvironment() {
    constexpr int highest = 232; // the ports of the next would pass 65535
    const char* text = std::getenv("ROS_DOMAIN_ID");
    if (!text || trim(text).empty())
        return 0;
    const double id = parseNumber(trim(text)).value_or(-1);
    if (id < 0 || id > highest || id != std::floor(id))
        throw Failure({}, "value-invalid",
                      fmt::format("ROS_DOMAIN_ID is {}, which is not a whole number from 0 to {}",
                                  inQuotes(text), highest));
    return static_cast<int>(id);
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
