#include "core/ros/bags/transform_log.h"

#include "core/base/threads/parallel.h"

namespace rigsight {

int64_t headerStampOf(const Json& message) {
    const Json& stamp = message.at("header").at("stamp");
    return stamp.at("sec").get<int64_t>() * 1'000'000'000 + stamp.at("nanosec").get<int64_t>();
}

std::string plainFrameName(const std::string& name) {
    return name.substr(name.starts_with('/') ? 1 : 0);
}

Pose TransformLog::Edge::at(int64_t stamp) const {
    const auto next = std::ranges::lower_bound(samples, stamp, {}, &Sample::stamp);
    const Sample& to = next == samples.end() ? samples.back() : *next;
    const Sample& from = next == samples.begin() ? to : *std::prev(next);
    const double share = to.stamp == from.stamp ? 1
                                                : static_cast<double>(stamp - from.stamp) /
                                                      static_cast<double>(to.stamp - from.stamp);
    return Eigen::Translation3d(from.position + (to.position - from.position) * share) *
           from.orientation.slerp(share, to.orientation);
}

void TransformLog::load() const {
    const auto numberAt = [](const Json& value, const char* key) { return value.at(key).get<double>(); };
    const auto vectorOf = [&](const Json& value) {
        return Vec3(numberAt(value, "x"), numberAt(value, "y"), numberAt(value, "z"));
    };
    std::map<std::string, Edge> edges;
    for (const BagIndex::Channel& channel : bag_->channels()) {
        const bool isTf = channel.type == "tf2_msgs/TFMessage" || channel.type == "tf/tfMessage";
        for (size_t entry = 0; isTf && entry < channel.entries.size(); ++entry) {
            throwIfCancelled();
            const Json message = bag_->read(channel, entry);
            for (const Json& stamped : message.at("transforms")) {
                const Json& transform = stamped.at("transform");
                Sample sample{headerStampOf(stamped), vectorOf(transform.at("translation"))};
                sample.orientation.coeffs() << vectorOf(transform.at("rotation")),
                    numberAt(transform.at("rotation"), "w");
                sample.orientation.coeffs() /= sample.orientation.norm();
                const std::string parent = plainFrameName(stamped.at("header").at("frame_id"));
                // If a frame is published with two parents, the first parent wins.
                Edge& edge = edges.try_emplace(plainFrameName(stamped.at("child_frame_id")), Edge{parent})
                                 .first->second;
                if (edge.parent == parent && sample.position.allFinite() &&
                    sample.orientation.coeffs().allFinite())
                    edge.samples.push_back(sample);
            }
        }
    }
    std::erase_if(edges, [](const auto& entry) { return entry.second.samples.empty(); });
    for (auto& [child, edge] : edges)
        std::ranges::stable_sort(edge.samples, {}, &Sample::stamp);
    edges_ = std::move(edges);
}

std::map<std::string, Pose> TransformLog::treeAt(int64_t stamp, const std::string& member) const {
    const std::scoped_lock lock(mutex_);
    if (!edges_)
        load();
    const auto climb = [&](std::string frame) {
        Pose rootFromFrame = Pose::Identity();
        for (size_t step = 0; step < edges_->size() && edges_->contains(frame); ++step) {
            rootFromFrame = edges_->at(frame).at(stamp) * rootFromFrame;
            frame = edges_->at(frame).parent;
        }
        return std::pair(frame, rootFromFrame);
    };
    const std::string root = climb(member).first;
    std::map<std::string, Pose> tree;
    for (const auto& [child, edge] : *edges_)
        if (const auto [top, pose] = climb(child); top == root && !edges_->contains(root))
            tree.insert({{child, pose}, {root, Pose::Identity()}});
    return tree;
}

} // namespace rigsight
