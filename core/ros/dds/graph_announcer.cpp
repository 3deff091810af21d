#include "core/ros/dds/graph_announcer.h"

#include "core/ros/messages/message_type.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

const MessageType& graphMessageType(Ros ros) {
    const auto make = [](Ros release, int gidBytes) {
        return MessageType("rmw_dds_common/ParticipantEntitiesInfo",
                           fmt::format(R"(
            Gid gid
            NodeEntitiesInfo[] node_entities_info_seq
            MSG: rmw_dds_common/NodeEntitiesInfo
            string<=256 node_namespace
            string<=256 node_name
            Gid[] reader_gid_seq
            Gid[] writer_gid_seq
            MSG: rmw_dds_common/Gid
            char[{}] data)",
                                       gidBytes),
                           release);
    };
    static const MessageType humble = make(Ros::Humble, 24);
    static const MessageType jazzy = make(Ros::Jazzy, 16);
    return ros == Ros::Humble ? humble : jazzy;
}

Json gidsOf(const std::vector<DdsGuid>& guids) {
    Json gids = Json::array();
    for (const DdsGuid& guid : guids)
        gids.push_back({{"data", guid}});
    return gids;
}

} // namespace

void GraphAnnouncer::announce(const std::vector<DdsGuid>& readers, const std::vector<DdsGuid>& writers,
                              Ros expected) {
    const std::vector<DdsEndpoint::Subscriber> listeners =
        writer_ ? writer_->subscribers() : std::vector<DdsEndpoint::Subscriber>();
    // Once all listeners have left, the writer is replaced to drop its latched message, whose layout may be
    // wrong for the next listener's release.
    if (!writer_ || (listeners.empty() && !sent_.empty())) {
        sent_.clear();
        writer_ = std::make_unique<DdsEndpoint>(node_,
                                                DdsTopic{"ros_discovery_info",
                                                         "rmw_dds_common/ParticipantEntitiesInfo",
                                                         graphMessageType(Ros::Jazzy).typeHash()},
                                                DdsEndpoint::Role::LatchedWriter);
    }
    if (listeners.empty())
        return;
    Ros release = expected;
    for (const DdsEndpoint::Subscriber& listener : listeners)
        if (listener.isRosNode)
            release = listener.hasTypeHash ? Ros::Jazzy : Ros::Humble;
    const Json own{{"node_namespace", "/"},
                   {"node_name", name_},
                   {"reader_gid_seq", gidsOf(readers)},
                   {"writer_gid_seq", gidsOf(writers)}};
    const std::string cdr = graphMessageType(release).encode(
        {{"gid", {{"data", node_.guid()}}}, {"node_entities_info_seq", Json::array({own})}});
    if (cdr != sent_)
        writer_->write(sent_ = cdr);
}

} // namespace rigsight
