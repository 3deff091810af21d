#include "core/run/live/dds_node.h"

#include "core/base/folders.h"
#include "core/base/text.h"
#include "core/run/live/dds_bytes.h"

#include <algorithm>
#include <array>
#include <dds/dds.h>
#include <dds/ddsi/ddsi_serdata.h>
#include <dds/ddsi/ddsi_sertype.h>
#include <fmt/core.h>
#include <map>
#include <mutex>
#include <netinet/in.h>

namespace rigsight {
namespace {

dds_entity_t checked(dds_entity_t result, const std::string& what) {
    if (result < 0)
        throw Failure({}, "dds-failed",
                      fmt::format("Cyclone DDS failed in {}: {}", what, toLower(dds_strretcode(result))));
    return result;
}

/// It takes the place of `CYCLONEDDS_URI`, which could name another interface.
std::string configurationOf(const NetworkOptions& options) {
    const bool local = options.interface.empty();
    // Loopback has no multicast, so the ports of this machine's first participants are asked in turn, and
    // often: that is how a node that starts later hears of this one. A writer's memory is bounded by its
    // history, and the marks that would make it wait are set out of reach.
    return fmt::format(
        R"(<General><Interfaces><NetworkInterface name="{}"/></Interfaces><AllowMulticast>{}</AllowMulticast></General>)"
        "<Discovery><SPDPInterval>500 "
        "ms</SPDPInterval><ParticipantIndex>auto</ParticipantIndex><MaxAutoParticipantIndex>60</"
        "MaxAutoParticipantIndex>{}</Discovery>"
        "<Internal><WriterLingerDuration>0 "
        "s</WriterLingerDuration><Watermarks><WhcAdaptive>false</WhcAdaptive>"
        "<WhcHigh>1000 MB</WhcHigh><WhcHighInit>1000 MB</WhcHighInit></Watermarks></Internal>"
        "<Tracing><Verbosity>none</Verbosity></Tracing>",
        local ? "lo" : options.interface, local ? "false" : "spdp",
        local ? R"(<Peers><Peer address="127.0.0.1"/></Peers>)" : "");
}

/// Cyclone listens on every address, whichever interface it is given. False if a socket still does.
bool deafenToOtherMachines(int domain) {
    constexpr int firstPort = 7400;
    constexpr int portsPerDomain = 250;
    bool done = true;
    for (const fs::path& entry : entriesOf("/proc/self/fd")) {
        const int socket = std::stoi(entry.filename());
        sockaddr_in address{};
        socklen_t size = sizeof address;
        if (getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
            address.sin_family == AF_INET && address.sin_addr.s_addr == INADDR_ANY &&
            ntohs(address.sin_port) >= firstPort &&
            (ntohs(address.sin_port) - firstPort) / portsPerDomain == domain)
            done &= setsockopt(socket, SOL_SOCKET, SO_BINDTODEVICE, "lo", 3) == 0;
    }
    return done;
}

/// A process can have each domain only once.
std::shared_ptr<void> joinDomain(NetworkOptions options, Diagnostics& problems) {
    static std::mutex mutex;
    static std::map<int, std::weak_ptr<void>> joined;
    if (options.interface == "lo")
        options.interface.clear();
    if (const std::vector<std::string> known = networkInterfaces();
        !options.interface.empty() && std::ranges::count(known, options.interface) == 0)
        throw Failure({}, "interface-unknown",
                      fmt::format("no network interface named {} is up; {}", inQuotes(options.interface),
                                  known.empty() ? "there is only loopback" : "there is " + listed(known)));
    const std::scoped_lock lock(mutex);
    if (auto domain = joined[options.domain].lock())
        return domain;
    const dds_entity_t handle = checked(dds_create_domain(options.domain, configurationOf(options).c_str()),
                                        "joining " + options.text());
    const std::shared_ptr<void> domain(&joined, [handle](void*) { dds_delete(handle); });
    if (options.interface.empty() && !deafenToOtherMachines(options.domain))
        problems.warning({}, "network-open",
                         "nothing is announced beyond this machine, but the system did not let Rigsight "
                         "close its ports to others");
    joined[options.domain] = domain;
    return domain;
}

} // namespace

DdsNode::DdsNode(const NetworkOptions& options, Diagnostics& problems)
    : domain_(joinDomain(options, problems)),
      participant_(
          checked(dds_create_participant(options.domain, nullptr, nullptr), "joining " + options.text())) {}

DdsNode::~DdsNode() {
    dds_delete(participant_);
}

DdsEndpoint::DdsEndpoint(const DdsNode& node, const std::string& topic, const std::string& type, Role role)
    : role_(role),
      type_(newByteType(replaceAll(type, "/", "::msg::dds_::") + "_")),
      topic_(dds_create_topic_sertype(node.participant_, ("rt" + topic).c_str(), &type_, nullptr, nullptr,
                                      nullptr)) {
    if (topic_ < 0)
        ddsi_sertype_unref(type_);
    checked(topic_, "making the topic " + inQuotes(topic));
    const bool latched = role == Role::LatchedWriter || role == Role::LatchedReader;
    const bool large = type == "sensor_msgs/Image" || type == "sensor_msgs/PointCloud2";
    const int depth = large ? 5 : 100;
    const std::unique_ptr<dds_qos_t, decltype(&dds_delete_qos)> qos(dds_create_qos(), dds_delete_qos);
    // A reliable writer suits every subscriber, and a best-effort reader every publisher.
    dds_qset_reliability(qos.get(),
                         role == Role::Reader ? DDS_RELIABILITY_BEST_EFFORT : DDS_RELIABILITY_RELIABLE, 0);
    dds_qset_history(qos.get(), DDS_HISTORY_KEEP_LAST, latched ? 1 : depth);
    dds_qset_durability(qos.get(), latched ? DDS_DURABILITY_TRANSIENT_LOCAL : DDS_DURABILITY_VOLATILE);
    dds_qset_ignorelocal(qos.get(), DDS_IGNORELOCAL_PARTICIPANT);
    dds_qset_writer_data_lifecycle(qos.get(), false);
    entity_ = checked(
        (reads() ? dds_create_reader : dds_create_writer)(node.participant_, topic_, qos.get(), nullptr),
        "opening the topic " + inQuotes(topic));
}

DdsEndpoint::~DdsEndpoint() {
    dds_delete(entity_);
    dds_delete(topic_);
}

int DdsEndpoint::peers() const {
    return std::max(
        0, (reads() ? dds_get_matched_publications : dds_get_matched_subscriptions)(entity_, nullptr, 0));
}

void DdsEndpoint::write(std::string cdr) const {
    dds_writecdr(entity_, newSample(type_, std::move(cdr)));
}

std::vector<std::string> DdsEndpoint::take() const {
    constexpr uint32_t most = 100;
    std::array<ddsi_serdata*, most> samples{};
    std::array<dds_sample_info_t, most> infos{};
    std::vector<std::string> messages;
    const int count = dds_takecdr(entity_, samples.data(), most, infos.data(), DDS_ANY_STATE);
    for (int i = 0; i < count; ++i) {
        if (infos.at(i).valid_data)
            messages.push_back(bytesIn(*samples.at(i)));
        ddsi_serdata_unref(samples.at(i));
    }
    return messages;
}

} // namespace rigsight
