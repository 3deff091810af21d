#pragma once

#include "core/run/live/dds_bytes.h"
#include "core/run/live/network_options.h"

#include <memory>

namespace rigsight {

/// A participant that names its topics and types as ROS 2 does. It does not hear itself.
class DdsNode {
public:
    /// Throws Failure.
    DdsNode(const NetworkOptions& options, Diagnostics& problems);
    ~DdsNode();
    DdsNode(const DdsNode&) = delete;
    DdsNode& operator=(const DdsNode&) = delete;

private:
    friend class DdsEndpoint;

    std::shared_ptr<void> domain_;
    int32_t participant_;
};

/// A writer or a reader. It must not outlive its node.
class DdsEndpoint {
public:
    /// A latched one keeps its last message for those who come later.
    enum class Role { Writer, LatchedWriter, Reader, LatchedReader };

    /// `topic` is from the root, and `type` is `package/Name`. Throws Failure.
    DdsEndpoint(const DdsNode& node, const std::string& topic, const std::string& type, Role role);
    ~DdsEndpoint();
    DdsEndpoint(const DdsEndpoint&) = delete;
    DdsEndpoint& operator=(const DdsEndpoint&) = delete;

    bool reads() const { return role_ >= Role::Reader; }
    /// A writer's subscribers, or a reader's publishers.
    int peers() const;
    /// It never waits. A subscriber that lags loses the oldest messages.
    void write(std::string cdr) const;
    std::vector<std::string> take() const;

private:
    Role role_;
    ddsi_sertype* type_;
    int32_t topic_, entity_;
};

} // namespace rigsight
