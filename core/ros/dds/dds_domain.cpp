#include "core/ros/dds/dds_domain.h"

#include "core/base/files/folders.h"
#include "core/base/text.h"

#include <dds/dds.h>
#include <fmt/core.h>
#include <linux/filter.h>
#include <net/if.h>
#include <netinet/in.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace rigsight {
namespace {

// Returns Cyclone's XML configuration.
//
// A default ROS node announces only its LAN address, and Cyclone drops such a peer unless it has a LAN
// interface itself. So Cyclone is given one even when traffic must stay on this machine; `confineSocket` then
// keeps every packet off that network.
//
// Nodes are discovered in two ways. A multicast on loopback reaches every node that listens for multicast on
// any interface. Nodes with ROS's LOCALHOST discovery range are reached by unicast to the ports of the first
// participant indices.
//
// A writer's memory is bounded by its history depth, so the watermarks that would block it are set too high
// to be reached.
std::string configurationOf(const NetworkOptions& options) {
    const bool local = options.interface.empty();
    const std::vector<std::string> others = local ? networkInterfaces() : std::vector{options.interface};
    const std::string second =
        others.empty() ? ""
                       : fmt::format(R"(<NetworkInterface name="{}" multicast="true"/>)", others.front());
    return fmt::format(R"(
        <General>
          <Interfaces><NetworkInterface address="127.0.0.1" multicast="true"/>{}</Interfaces>
          <AllowMulticast>spdp</AllowMulticast>
          <MulticastRecvNetworkInterfaceAddresses>{}</MulticastRecvNetworkInterfaceAddresses>
        </General>
        <Discovery>
          <SPDPInterval>500 ms</SPDPInterval>
          <ParticipantIndex>auto</ParticipantIndex>
          <MaxAutoParticipantIndex>60</MaxAutoParticipantIndex>
          <Peers><Peer address="127.0.0.1"/></Peers>
          <Tag>{}</Tag>
        </Discovery>
        <Internal>
          <WriterLingerDuration>0 s</WriterLingerDuration>
          <Watermarks>
            <WhcAdaptive>false</WhcAdaptive><WhcHigh>1000 MB</WhcHigh><WhcHighInit>1000 MB</WhcHighInit>
          </Watermarks>
        </Internal>
        <Tracing><Verbosity>none</Verbosity></Tracing>)",
                       second, local ? "127.0.0.1" : "preferred",
                       options.isDiscoveryOff ? fmt::format("discovery_off_{}", getpid()) : "");
}

/// Returns the inode and file descriptor of each unconnected UDP socket of this process.
std::set<std::pair<ino_t, int>> unconnectedUdpSockets() {
    std::set<std::pair<ino_t, int>> sockets;
    for (const fs::path& entry : entriesOf("/proc/self/fd")) {
        const int socket = std::stoi(entry.filename());
        int protocol = 0;
        sockaddr peer{};
        socklen_t protocolSize = sizeof protocol;
        socklen_t peerSize = sizeof peer;
        struct stat status{};
        if (getsockopt(socket, SOL_SOCKET, SO_PROTOCOL, &protocol, &protocolSize) == 0 &&
            protocol == IPPROTO_UDP && getpeername(socket, &peer, &peerSize) != 0 &&
            fstat(socket, &status) == 0)
            sockets.emplace(status.st_ino, socket);
    }
    return sockets;
}

/// Filters a socket so that it receives only through loopback or `interface`, because Cyclone listens on
/// every address whichever interfaces it is given. If `interface` is empty, the socket also sends only
/// through loopback. Needs no privileges. Returns false on failure.
bool confineSocket(int socket, const std::string& interface) {
    constexpr uint32_t loopback = 1; // loopback's interface index in every network namespace
    std::array<sock_filter, 5> program{
        {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<uint32_t>(SKF_AD_OFF + SKF_AD_IFINDEX)),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, loopback, 2, 0),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, if_nametoindex(interface.c_str()), 1, 0),
         BPF_STMT(BPF_RET | BPF_K, 0), BPF_STMT(BPF_RET | BPF_K, UINT32_MAX)}};
    const auto set = [socket](int level, int option, const auto& value) {
        return setsockopt(socket, level, option, &value, sizeof value) == 0;
    };
    return set(SOL_SOCKET, SO_ATTACH_FILTER, sock_fprog{program.size(), program.data()}) &&
           (!interface.empty() || (set(IPPROTO_IP, IP_UNICAST_IF, htonl(loopback)) &&
                                   set(IPPROTO_IP, IP_MULTICAST_IF, ip_mreqn{.imr_ifindex = loopback})));
}

} // namespace

int32_t checkedDds(int32_t result, const std::string& what) {
    if (result < 0)
        throw Failure({}, "dds-failed",
                      fmt::format("Cyclone DDS failed in {}: {}", what, toLower(dds_strretcode(result))));
    return result;
}

// Cyclone opens all its sockets when the domain is created, and sends nothing until it has a participant, so
// the sockets can be confined in between.
std::shared_ptr<void> joinDomain(const NetworkOptions& options) {
    static std::mutex mutex;
    static std::map<int, std::weak_ptr<void>> joined;
    const std::scoped_lock lock(mutex);
    if (auto domain = joined[options.domain].lock())
        return domain;
    const auto before = unconnectedUdpSockets();
    const dds_entity_t handle = checkedDds(
        dds_create_domain(options.domain, configurationOf(options).c_str()), "joining " + options.text());
    const std::shared_ptr<void> domain(&joined, [handle](void*) { dds_delete(handle); });
    const auto after = unconnectedUdpSockets();
    const auto isSafe = [&](const auto& socket) {
        return before.contains(socket) || confineSocket(socket.second, options.interface);
    };
    if (after == before || !std::ranges::all_of(after, isSafe))
        throw Failure({}, "network-open",
                      "nothing is published, because the system did not let Rigsight close its ports to "
                      "other machines");
    joined[options.domain] = domain;
    return domain;
}

} // namespace rigsight
