#include "core/ros/dds/flow_control.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <mutex>
#include <thread>
#include <unistd.h>
#include <vector>

namespace rigsight {
namespace {

bool lacksRoom(const nlmsghdr& reply) {
    // The kernel counts its own overhead too, and Cyclone holds back a datagram from the burst before.
    constexpr uint32_t room = 2 * largestBurst;
    const auto* socket = static_cast<const inet_diag_msg*>(NLMSG_DATA(&reply));
    size_t left = reply.nlmsg_len - NLMSG_LENGTH(sizeof *socket);
    for (const auto* attribute = reinterpret_cast<const rtattr*>(socket + 1); RTA_OK(attribute, left);
         attribute = RTA_NEXT(attribute, left))
        if (const auto* memory = static_cast<const uint32_t*>(RTA_DATA(attribute));
            attribute->rta_type == INET_DIAG_SKMEMINFO)
            return memory[SK_MEMINFO_RCVBUF] > room &&
                   memory[SK_MEMINFO_RMEM_ALLOC] + room > memory[SK_MEMINFO_RCVBUF];
    return false;
}

/// Returns the ports of the UDP sockets that lack room for a burst, from the data that `ss -um` shows. The
/// result is empty if the kernel does not report that data.
std::vector<uint16_t> nearlyFullPorts() {
    struct {
        nlmsghdr header;
        inet_diag_req_v2 body;
    } const request{{.nlmsg_len = sizeof request,
                     .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                     .nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP},
                    {.sdiag_family = AF_INET,
                     .sdiag_protocol = IPPROTO_UDP,
                     .idiag_ext = 1U << (INET_DIAG_SKMEMINFO - 1U),
                     .idiag_states = UINT32_MAX}};
    std::vector<uint16_t> ports;
    const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    alignas(nlmsghdr) std::array<char, 32768>
        buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): recv fills it
    for (bool more = send(kernel, &request, sizeof request, 0) > 0; more;) {
        ssize_t left = recv(kernel, buffer.data(), buffer.size(), 0);
        more = left > 0;
        for (const auto* reply = reinterpret_cast<const nlmsghdr*>(buffer.data());
             more && NLMSG_OK(reply, left); reply = NLMSG_NEXT(reply, left)) {
            more = reply->nlmsg_type == SOCK_DIAG_BY_FAMILY;
            if (more && lacksRoom(*reply))
                ports.push_back(ntohs(static_cast<const inet_diag_msg*>(NLMSG_DATA(reply))->id.idiag_sport));
        }
    }
    close(kernel);
    return ports;
}

} // namespace

void waitForLocalReceivers(const std::set<uint16_t>& ports) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds patience(200);
    static std::mutex mutex;
    static std::map<uint16_t, Clock::time_point> fullSince;
    const std::scoped_lock lock(mutex);
    for (;; std::this_thread::sleep_for(std::chrono::microseconds(200))) {
        const std::vector<uint16_t> full = nearlyFullPorts();
        const Clock::time_point now = Clock::now();
        std::erase_if(fullSince,
                      [&](const auto& entry) { return std::ranges::count(full, entry.first) == 0; });
        for (const uint16_t port : full)
            fullSince.try_emplace(port, now);
        if (std::ranges::all_of(fullSince, [&](const auto& entry) {
                return !ports.contains(entry.first) || now - entry.second > patience;
            }))
            return;
    }
}

} // namespace rigsight
