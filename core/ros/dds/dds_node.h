#pragma once

#include "core/ros/dds/dds_bytes.h"
#include "core/ros/dds/network_options.h"

#include <array>
#include <map>
#include <memory>
#include <set>

namespace rigsight {

using DdsGuid = std::array<uint8_t, 16>;

/// A participant that presents itself as ROS 2's do. It does not hear itself.
class DdsNode {
public:
    /// Throws Failure.
    explicit DdsNode(const NetworkOptions& options);
    ~DdsNode();
    DdsNode(const DdsNode&) = delete;
    DdsNode& operator=(const DdsNode&) = delete;

    DdsGuid guid() const;
    /// The types, as `package/Name`, that others publish on a topic. Call it from one thread at a time.
    std::set<std::string> typesPublishedOn(const std::string& topic);

private:
    friend class DdsEndpoint;

    std::shared_ptr<void> domain_;
    int32_t participant_, participants_, publications_;
    std::map<uint64_t, std::pair<std::string, std::string>>
        publishers_; ///< DDS's topic and type, by instance.
};

struct DdsTopic {
    std::string name;     ///< From the root, or without a slash for one that ROS keeps to itself.
    std::string type;     ///< As `package/Name`.
    std::string typeHash; ///< Empty where it is not known.
};

/// A writer or a reader. It must not outlive its node.
class DdsEndpoint {
public:
    /// A latched one keeps its last message for those who come later.
    enum class Role { Writer, LatchedWriter, Reader, LatchedReader };

    struct Subscriber {
        bool isRosNode;           ///< Its participant names an enclave, as every one of ROS's does.
        bool hasTypeHash;         ///< ROS announces one from Iron on.
        std::set<uint16_t> ports; ///< Those on which it may receive data.
    };

    /// Throws Failure.
    DdsEndpoint(const DdsNode& node, const DdsTopic& topic, Role role);
    ~DdsEndpoint();
    DdsEndpoint(const DdsEndpoint&) = delete;
    DdsEndpoint& operator=(const DdsEndpoint&) = delete;

    DdsGuid guid() const;
    bool reads() const { return role_ >= Role::Reader; }
    /// A writer's subscribers, or a reader's publishers.
    int peers() const;
    std::vector<Subscriber> subscribers() const;
    /// It waits only for room in the sockets of this machine. A subscriber that lags loses the oldest
    /// messages.
    void write(std::string cdr) const;
    /// Waits up to a second for reliable subscribers to have all that was written.
    void flush() const;
    std::vector<std::string> take() const;

private:
    const DdsNode& node_;
    Role role_;
    ddsi_sertype* type_;
    int32_t topic_, entity_;
};

} // namespace rigsight
