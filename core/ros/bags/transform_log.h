#pragma once

#include "core/ros/bags/bag.h"

namespace rigsight {

/// All of a bag's TF. Threads may share it; it reads the bag when first asked, and throws Failure.
class TransformLog {
public:
    explicit TransformLog(std::shared_ptr<const Bag> bag) : bag_(std::move(bag)) {}

    /// Each frame of the tree that `member` is in, from that tree's root. Empty when it is in none. A
    /// transform is interpolated between its samples, and held beyond them.
    std::map<std::string, Pose> treeAt(int64_t stamp, const std::string& member) const;

private:
    struct Sample {
        int64_t stamp;
        Vec3 position;
        Quaternion orientation;
    };
    struct Edge {
        std::string parent;
        std::vector<Sample> samples;

        Pose at(int64_t stamp) const;
    };

    void load() const;

    std::shared_ptr<const Bag> bag_;
    mutable std::mutex mutex_;
    mutable std::optional<std::map<std::string, Edge>> edges_; ///< By child.
};

/// In nanoseconds.
int64_t headerStampOf(const Json& message);
/// ROS 1 allowed a slash before it.
std::string plainFrameName(const std::string& name);

} // namespace rigsight
