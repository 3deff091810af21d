#include "core/ros/dds/dds_node.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/ros/dds/dds_domain.h"
#include "core/ros/dds/flow_control.h"

#include <dds/dds.h>
#include <dds/ddsi/ddsi_serdata.h>
#include <dds/ddsi/ddsi_sertype.h>

#include <algorithm>
#include <mutex>

namespace rigsight {
namespace {

using Qos = std::unique_ptr<dds_qos_t, decltype(&dds_delete_qos)>;

/// ROS keeps `key=value;` pairs in an entity's user data.
Qos qosWithUserData(const std::string& pairs) {
    Qos qos(dds_create_qos(), dds_delete_qos);
    dds_qset_userdata(qos.get(), pairs.data(), pairs.size());
    return qos;
}

bool hasUserData(const dds_qos_t* qos, std::string_view key) {
    void* data = nullptr;
    size_t size = 0;
    dds_qget_userdata(qos, &data, &size);
    const bool found =
        data && std::string_view(static_cast<char*>(data), size).find(key) != std::string_view::npos;
    dds_free(data);
    return found;
}

/// Returns the UDP ports on which a participant may receive data. Cyclone reports only its discovery ports,
/// as in `udp/192.0.2.1:7410@2,…`; data goes to the same port or to the next one.
std::set<uint16_t> portsOf(const dds_qos_t* participant) {
    char* addresses = nullptr;
    dds_qget_prop(participant, "__NetworkAddresses", &addresses);
    std::set<uint16_t> ports;
    for (std::string_view address : split(addresses ? addresses : "", ',')) {
        address = address.substr(0, address.find('@'));
        if (const auto port = parseNumber(address.substr(address.rfind(':') + 1));
            port && *port > 0 && *port < UINT16_MAX)
            ports.insert({static_cast<uint16_t>(*port), static_cast<uint16_t>(*port + 1)});
    }
    dds_free(addresses);
    return ports;
}

DdsGuid guidOf(dds_entity_t entity) {
    dds_guid_t guid{};
    dds_get_guid(entity, &guid);
    return std::to_array(guid.v);
}

std::string ddsNameOf(const std::string& topic) {
    return topic.starts_with('/') ? "rt" + topic : topic;
}

constexpr std::string_view typeInfix = "::msg::dds_::";

} // namespace

DdsNode::DdsNode(const NetworkOptions& options)
    : domain_(joinDomain(options)),
      participant_(
          checkedDds(dds_create_participant(options.domain, qosWithUserData("enclave=/;").get(), nullptr),
                     "joining " + options.text())),
      participants_(dds_create_reader(participant_, DDS_BUILTIN_TOPIC_DCPSPARTICIPANT, nullptr, nullptr)),
      publications_(dds_create_reader(participant_, DDS_BUILTIN_TOPIC_DCPSPUBLICATION, nullptr, nullptr)) {}

DdsNode::~DdsNode() {
    dds_delete(participant_);
}

DdsGuid DdsNode::guid() const {
    return guidOf(participant_);
}

std::set<std::string> DdsNode::typesPublishedOn(const std::string& topic) {
    dds_sample_info_t info{};
    for (void* sample = nullptr; dds_take(publications_, &sample, &info, 1, 1) == 1; sample = nullptr) {
        const auto& writer = *static_cast<const dds_builtintopic_endpoint_t*>(sample);
        if (info.instance_state != DDS_IST_ALIVE)
            publishers_.erase(info.instance_handle);
        else if (info.valid_data && std::to_array(writer.participant_key.v) != guid())
            publishers_[info.instance_handle] = {writer.topic_name, writer.type_name};
        dds_return_loan(publications_, &sample, 1);
    }
    std::set<std::string> types;
    for (const auto& entry : publishers_)
        if (const auto& [name, type] = entry.second; name == ddsNameOf(topic))
            types.insert(replaceAll(type.substr(0, type.size() - 1), typeInfix, "/"));
    return types;
}

DdsEndpoint::DdsEndpoint(const DdsNode& node, const DdsTopic& topic, Role role)
    : node_(node),
      role_(role),
      type_(newByteType(replaceAll(topic.type, "/", typeInfix) + "_")),
      topic_(dds_create_topic_sertype(node.participant_, ddsNameOf(topic.name).c_str(), &type_, nullptr,
                                      nullptr, nullptr)) {
    if (topic_ < 0)
        ddsi_sertype_unref(type_);
    checkedDds(topic_, "making the topic " + inQuotes(topic.name));
    const bool latched = role == Role::LatchedWriter || role == Role::LatchedReader;
    const bool large = topic.type == "sensor_msgs/Image" || topic.type == "sensor_msgs/PointCloud2";
    const int depth = large ? 5 : 100;
    const Qos qos = qosWithUserData(topic.typeHash.empty() ? "" : "typehash=" + topic.typeHash + ";");
    // A reliable writer matches every subscriber, and a best-effort reader matches every publisher.
    dds_qset_reliability(qos.get(),
                         role == Role::Reader ? DDS_RELIABILITY_BEST_EFFORT : DDS_RELIABILITY_RELIABLE, 0);
    dds_qset_history(qos.get(), DDS_HISTORY_KEEP_LAST, latched ? 1 : depth);
    dds_qset_durability(qos.get(), latched ? DDS_DURABILITY_TRANSIENT_LOCAL : DDS_DURABILITY_VOLATILE);
    dds_qset_ignorelocal(qos.get(), DDS_IGNORELOCAL_PARTICIPANT);
    dds_qset_writer_data_lifecycle(qos.get(), false);
    entity_ = checkedDds(
        (reads() ? dds_create_reader : dds_create_writer)(node.participant_, topic_, qos.get(), nullptr),
        "opening the topic " + inQuotes(topic.name));
}

DdsEndpoint::~DdsEndpoint() {
    dds_delete(entity_);
    dds_delete(topic_);
}

int DdsEndpoint::peers() const {
    return std::max(
        0, (reads() ? dds_get_matched_publications : dds_get_matched_subscriptions)(entity_, nullptr, 0));
}

DdsGuid DdsEndpoint::guid() const {
    return guidOf(entity_);
}

std::vector<DdsEndpoint::Subscriber> DdsEndpoint::subscribers() const {
    std::vector<dds_instance_handle_t> handles(peers() + 1);
    dds_get_matched_subscriptions(entity_, handles.data(), handles.size());
    std::vector<Subscriber> all;
    for (const dds_instance_handle_t handle : handles) {
        const std::unique_ptr<dds_builtintopic_endpoint_t, decltype(&dds_builtintopic_free_endpoint)> reader(
            dds_get_matched_subscription_data(entity_, handle), dds_builtintopic_free_endpoint);
        void* participant = nullptr;
        dds_sample_info_t info{};
        if (!reader || dds_read_instance(node_.participants_, &participant, &info, 1, 1,
                                         reader->participant_instance_handle) != 1)
            continue;
        if (const dds_qos_t* qos = static_cast<dds_builtintopic_participant_t*>(participant)->qos;
            info.valid_data)
            all.push_back(
                {hasUserData(qos, "enclave="), hasUserData(reader->qos, "typehash="), portsOf(qos)});
        dds_return_loan(node_.participants_, &participant, 1);
    }
    return all;
}

void DdsEndpoint::flush() const {
    dds_wait_for_acks(entity_, DDS_SECS(1));
}

void DdsEndpoint::write(std::string cdr) const {
    std::set<uint16_t> ports;
    if (cdr.size() >= largestBurst)
        for (Subscriber& subscriber : subscribers())
            ports.merge(subscriber.ports);
    // A subscriber receives all topics through one socket, so large messages are sent one at a time: two at
    // once would overflow the socket despite the flow control.
    static std::mutex sendingLarge;
    const auto turn = ports.empty() ? std::unique_lock<std::mutex>() : std::unique_lock(sendingLarge);
    dds_writecdr(entity_, newSample(type_, std::move(cdr), std::move(ports)));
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
