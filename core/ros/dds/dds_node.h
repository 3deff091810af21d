#pragma once

// DDS participants, writers and readers that interoperate with ROS 2 nodes.

#include "core/ros/dds/dds_bytes.h"
#include "core/ros/dds/network_options.h"

#include <array>
#include <map>
#include <memory>
#include <set>

namespace rigsight {

using DdsGuid = std::array<uint8_t, 16>;

/// A DDS participant that looks like a ROS 2 node's. It does not receive its own messages.
class DdsNode {
public:
    /// Throws Failure.
    explicit DdsNode(const NetworkOptions& options);
    ~DdsNode();
    DdsNode(const DdsNode&) = delete;
    DdsNode& operator=(const DdsNode&) = delete;

    DdsGuid guid() const;
    /// Returns the types, as `package/Name`, that other participants publish on a topic. Not thread-safe.
    std::set<std::string> typesPublishedOn(const std::string& topic);

private:
    friend class DdsEndpoint;

    std::shared_ptr<void> domain_;
    int32_t participant_, participants_, publications_;
    /// The DDS topic name and type name of each remote writer, by instance handle.
    std::map<uint64_t, std::pair<std::string, std::string>> publishers_;
};

struct DdsTopic {
    /// An absolute ROS topic, or a name without a leading slash for one of ROS's internal DDS topics.
    std::string name;
    std::string type;     ///< The message type, as `package/Name`.
    std::string typeHash; ///< The ROS 2 type hash; empty if unknown.
};

/// A DDS writer or reader. It must not outlive its node.
class DdsEndpoint {
public:
    /// A latched endpoint is transient-local: the last message reaches readers that join later.
    enum class Role { Writer, LatchedWriter, Reader, LatchedReader };

    struct Subscriber {
        bool isRosNode;           ///< Whether its participant names an enclave, as all ROS participants do.
        bool hasTypeHash;         ///< Whether it announces a type hash, as ROS does from Iron on.
        std::set<uint16_t> ports; ///< The UDP ports on which it may receive data.
    };

    /// Throws Failure.
    DdsEndpoint(const DdsNode& node, const DdsTopic& topic, Role role);
    ~DdsEndpoint();
    DdsEndpoint(const DdsEndpoint&) = delete;
    DdsEndpoint& operator=(const DdsEndpoint&) = delete;

    DdsGuid guid() const;
    bool reads() const { return role_ >= Role::Reader; }
    /// Returns the number of a writer's subscribers, or of a reader's publishers.
    int peers() const;
    std::vector<Subscriber> subscribers() const;
    /// Publishes a serialised message. Blocks only while a local subscriber's socket is full. A slow
    /// subscriber loses the oldest messages.
    void write(std::string cdr) const;
    /// Waits up to a second for reliable subscribers to acknowledge every message written.
    void flush() const;
    /// Returns up to 100 received messages, serialised as CDR, and removes them from the reader.
    std::vector<std::string> take() const;

private:
    const DdsNode& node_;
    Role role_;
    ddsi_sertype* type_;
    int32_t topic_, entity_;
};

} // namespace rigsight
