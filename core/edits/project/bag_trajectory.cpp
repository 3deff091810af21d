#include "core/edits/project/bag_trajectory.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/base/units.h"
#include "core/model/entity.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/world.h"
#include "core/ros/bags/transform_log.h"
#include "core/ros/messages/message_parts.h"
#include <fmt/format.h>

namespace rigsight {
namespace {

using StampedPoses = std::map<int64_t, Pose>; ///< By the stamp in nanoseconds.

bool holdsPoses(const BagIndex::Channel& channel) {
    return !channel.entries.empty() &&
           std::ranges::count(
               splitWords(
                   "nav_msgs/Odometry geometry_msgs/PoseStamped geometry_msgs/PoseWithCovarianceStamped"),
               channel.type) > 0;
}

/// A message whose header has no stamp counts from when it was logged.
int64_t stampOfEntry(const BagIndex::Channel& channel, size_t entry, const Json& message) {
    const int64_t stamp = headerStampOf(message);
    return stamp == 0 ? channel.entries[entry].time : stamp;
}

class BagTrajectoryReader {
public:
    BagTrajectoryReader(const std::vector<fs::path>& files, const World& world, int model)
        : where_{files.front().string()},
          bag_(std::make_shared<const Bag>(files, ignored_)),
          world_(world),
          model_(model) {}

    BagTrajectory read(const std::string& source) {
        const auto channel = std::ranges::find_if(bag_->channels(), [&](const BagIndex::Channel& each) {
            return holdsPoses(each) &&
                   (source.empty() || plainFrameName(each.topic) == plainFrameName(source));
        });
        if (source.empty() || channel == bag_->channels().end())
            readTransforms(source);
        if (poses_.empty() && channel != bag_->channels().end())
            readPoses(*channel);
        readJoints();
        if (poses_.empty() && source.empty()) // an arm moves only its joints
            for (const auto& [name, positions] : joints_)
                for (const auto& entry : positions)
                    poses_.emplace(entry.first, Pose::Identity());
        if (poses_.size() < 2)
            refuse(source);
        result_.summary = fmt::format(
            "{:.1f} s of {}{}{}", static_cast<double>(poses_.rbegin()->first - poses_.begin()->first) / 1e9,
            result_.summary, result_.summary.empty() || joints_.empty() ? "" : " and ",
            joints_.empty() ? "" : counted(joints_.size(), "joint"));
        result_.csv = csv();
        return result_;
    }

private:
    [[noreturn]] void refuse(const std::string& source) const {
        std::vector<std::string> topics;
        for (const BagIndex::Channel& channel : bag_->channels())
            if (holdsPoses(channel))
                topics.push_back(channel.topic);
        throw Failure(
            where_, "stream-unknown",
            (source.empty()
                 ? "the bag has no odometry, and no TF or joint states that move this model"
                 : inQuotes(source) + " is neither a topic of poses nor a moving TF frame in the bag") +
                (topics.empty() ? "" : "; it has " + listed(topics)));
    }

    void noteLink(const std::string& frame) {
        if (std::ranges::any_of(world_.links, [&](const Link& link) {
                return link.name == frame && isWithin(world_, link.model, model_);
            }))
            result_.link = frame;
    }

    /// Reads `frame` or, if that is empty, the first link of the model's rigid base that moves in TF.
    void readTransforms(const std::string& frame) {
        std::vector<std::string> frames{plainFrameName(frame)};
        const std::vector<int> parents = parentJointsOf(world_);
        for (int link = 0; frame.empty() && std::cmp_less(link, world_.links.size()); ++link) {
            int top = link;
            for (size_t steps = 0; steps < parents.size() && top != none && parents[top] != none &&
                                   !world_.joints[parents[top]].moves();
                 ++steps)
                top = world_.joints[parents[top]].parent;
            if (world_.links[link].model == model_ && (top == none || parents[top] == none))
                frames.insert(top == link ? frames.begin() : frames.end(), world_.links[link].name);
        }
        const TransformLog log(bag_);
        for (const std::string& name : frames) {
            for (const int64_t stamp : log.stampsOf(name))
                poses_[stamp] = log.rootFromFrame(name, stamp).second;
            if (!poses_.empty()) {
                result_.summary = fmt::format("TF from {} to {}", log.rootFromFrame(name, 0).first, name);
                return noteLink(name);
            }
        }
    }

    void readPoses(const BagIndex::Channel& channel) {
        result_.summary = channel.topic;
        noteLink(plainFrameName(bag_->read(channel, 0).value("child_frame_id", "")));
        for (size_t entry = 0; entry < channel.entries.size(); ++entry) {
            throwIfCancelled();
            const Json message = bag_->read(channel, entry);
            const Json& stated = message.at("pose");
            if (const Pose pose = poseOfRos(stated.contains("pose") ? stated["pose"] : stated);
                pose.matrix().allFinite())
                poses_[stampOfEntry(channel, entry, message)] = pose;
        }
    }

    void readJoints() {
        std::map<std::string, const Joint*> own;
        for (const Joint& joint : world_.joints)
            if (joint.moves() && joint.model != none && isWithin(world_, joint.model, model_) &&
                joint.name.find_first_of(",;\"\n") == std::string::npos)
                own[joint.name] = &joint;
        for (const BagIndex::Channel& channel : bag_->channels())
            for (size_t entry = 0; channel.type == "sensor_msgs/JointState" && entry < channel.entries.size();
                 ++entry) {
                throwIfCancelled();
                const Json message = bag_->read(channel, entry);
                for (size_t i = 0; i < std::min(message.at("name").size(), message.at("position").size());
                     ++i)
                    if (const std::string name = message["name"][i];
                        own.contains(name) && std::isfinite(message["position"][i].get<double>()))
                        joints_[name][stampOfEntry(channel, entry, message)] = message["position"][i];
            }
        // A driver may wrap a wheel's angle, which would spin the wheel back between two samples.
        for (auto& [name, positions] : joints_)
            for (double last = positions.begin()->second; auto& entry : positions)
                if (own[name]->type == Joint::Type::Continuous && std::abs(entry.second) <= 2 * pi)
                    last = entry.second = last + std::remainder(entry.second - last, 2 * pi);
                else
                    last = entry.second;
    }

    std::string csv() const {
        constexpr int64_t shortestStep = 4'000'000; // nanoseconds, so at most 250 rows a second
        const auto secondsOf = [start = poses_.begin()->first](int64_t stamp) {
            return static_cast<double>(stamp - start) / 1e9;
        };
        std::string text = "time,x,y,z,qx,qy,qz,qw";
        std::vector<Keyframes<double>> columns;
        for (const auto& [name, positions] : joints_) {
            text += "," + name;
            Keyframes<double>& column = columns.emplace_back();
            for (const auto& [stamp, position] : positions)
                column.keys.push_back({secondsOf(stamp), position});
        }
        for (std::optional<int64_t> last; const auto& [stamp, pose] : poses_) {
            if (last && stamp - *last < shortestStep && stamp != poses_.rbegin()->first)
                continue;
            last = stamp;
            std::vector<double> row = numbersOf(pose.translation());
            std::ranges::copy(quaternionOf(pose.linear()), std::back_inserter(row));
            for (const Keyframes<double>& column : columns)
                row.push_back(valueAt(column, secondsOf(stamp)));
            text += fmt::format("\n{},{}", formatNumber(secondsOf(stamp)),
                                replaceAll(formatNumbers(row, 8), " ", ","));
        }
        return text + "\n";
    }

    SourceLocation where_;
    Diagnostics ignored_;
    std::shared_ptr<const Bag> bag_;
    const World& world_;
    int model_;
    StampedPoses poses_;
    std::map<std::string, std::map<int64_t, double>> joints_;
    BagTrajectory result_;
};

} // namespace

BagTrajectory trajectoryInBag(const std::vector<fs::path>& files, const World& world, int model,
                              const std::string& source) {
    return BagTrajectoryReader(files, world, model).read(source);
}

} // namespace rigsight
