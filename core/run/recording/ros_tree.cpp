#include "core/run/recording/ros_tree.h"

#include "core/base/text.h"
#include "core/datasets/ros/messages.h"
#include "core/datasets/ros/record_messages.h"
#include "core/formats/model_topics.h"
#include "core/formats/plugins/plugin_sites.h"
#include "core/formats/stamps.h"
#include "core/formats/topics.h"
#include "core/formats/uwsim/uwsim_values.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/kinematics.h"

namespace rigsight {
namespace {

/// Returns the frame that the file stamps each one's readings with.
std::vector<std::string> nameTopics(const World& world, std::vector<RecordedSensor>& sensors) {
    std::map<std::string, const RecordedSensor*> owners{{"/tf", nullptr}, {"/tf_static", nullptr}};
    std::vector<std::string> stamps;
    for (RecordedSensor& recorded : sensors) {
        const Sensor& sensor = *recorded.sensor;

        std::string& stamp = stamps.emplace_back(sensor.element ? anyStampOf(*sensor.element) : "");
        for (const Topic& topic : statedTopicsOf(world, sensor)) {
            // Gazebo's own long names are for a sensor that has none.
            if (!topic.incoming && !topic.name.starts_with("/world/") &&
                owners.try_emplace(rosTopicOf(topic.name), &recorded).second)
                recorded.topics[topic.role] = rosTopicOf(topic.name);
            if (stamp.empty() && topic.gzName.empty())
                stamp = topic.frame;
        }
    }
    for (RecordedSensor& recorded : sensors) {
        const auto isAnothers = [&](const auto& entry) {
            return entry.second != &recorded &&
                   entry.first.substr(0, entry.first.rfind('/')) == recorded.space;
        };
        recorded.space = "/" + rosNameOf(recorded.name);
        for (int number = 2; std::ranges::any_of(owners, isAnothers); ++number)
            recorded.space = "/" + rosNameOf(recorded.name + "_" + std::to_string(number));
        owners[recorded.space + "/"] = &recorded;
    }
    return stamps;
}

/// For each link the joint that carries it, leaving out any that would close a loop.
std::vector<const Joint*> carryingJoints(const World& world) {
    std::vector<const Joint*> joints(world.links.size());
    for (const Joint& joint : world.joints) {
        int above = joint.parent;
        while (above != none && above != joint.child)
            above = joints[above] ? joints[above]->parent : none;
        if (joint.child != none && !joints[joint.child] && above == none)
            joints[joint.child] = &joint;
    }
    return joints;
}

} // namespace

FrameTransform RosTree::Edge::in(const Placement& placement) const {
    const Pose& worldFromChild =
        childLink == none ? placement.worldFromModel[childModel] : placement.worldFromLink[childLink];
    return {parent, child,
            (parentLink == none ? parentFromWorld : placement.worldFromLink[parentLink].inverse()) *
                worldFromChild};
}

RosTree::RosTree(const World& world, DatasetSetup& setup) {
    const std::vector<std::string> stamps = nameTopics(world, setup.sensors);
    if (world.uwsim)
        setup.fixedTransforms.push_back({"world", freshName(uwsimFrame), worldFromSceneOf(*world.uwsim)});
    addLinks(world, setup);
    addDrives(world, setup);
    const Placement& placement = setup.scene->placement();
    for (size_t index = 0; RecordedSensor & recorded : setup.sensors) {
        const Sensor& sensor = *recorded.sensor;
        for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
            const Config config(kindOf(sensor), sensor.settings, repeat);
            recorded.pixelFormats.push_back(
                config.has("camera/image/format") ? config.text("camera/image/format") : "");
            const Pose worldFromData = recorded.isCamera ? worldFromOpticalOf(sensor, config, placement)
                                                         : worldFromSensorOf(sensor, config, placement);
            recorded.frames.push_back(
                sensor.isPlugin()
                    ? ""
                    : frameFor(recorded, stamps[index],
                               config.has("camera/@name") ? "_" + config.text("camera/@name") : "",
                               worldFromData, setup));
        }
        if (const int model = world.links[sensor.link].model;
            sensor.isPlugin() && !setup.linkFrames.contains(world.models[model].id))
            moving_.push_back({"world",
                               setup.linkFrames[world.models[model].id] = freshName(world.models[model].name),
                               none, none, model});
        ++index;
    }
}

void RosTree::addLinks(const World& world, DatasetSetup& setup) {
    std::set<int> carriers;
    for (const RecordedSensor& recorded : setup.sensors)
        carriers.insert(world.outermost(world.links[recorded.sensor->link].model));
    std::map<int, std::string> nameOfLink;
    std::multiset<std::string> uses{"world"};
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link)
        if (carriers.contains(world.outermost(world.links[link].model)))
            uses.insert(nameOfLink[link] = world.links[link].name);
    const Placement& placement = setup.scene->placement();
    for (auto& [link, name] : nameOfLink) {
        name = freshName(uses.count(name) == 1 ? name : replaceAll(world.links[link].id, "::", "/"));
        setup.linkFrames[world.links[link].id] = name;
        frames_[name] = {placement.bodyOfLink[link], placement.worldFromLink[link]};
    }
    const std::vector<const Joint*> joints = carryingJoints(world);
    for (const auto& [link, name] : nameOfLink) {
        const bool carried = joints[link] && nameOfLink.contains(joints[link]->parent);
        const Edge edge{carried ? nameOfLink[joints[link]->parent] : "world", name,
                        carried ? joints[link]->parent : none, link};
        if (carried && !joints[link]->moves())
            setup.fixedTransforms.push_back(edge.in(placement));
        else
            moving_.push_back(edge);
    }
}

// A true pose is a sensor, and has readings of its own.
void RosTree::addDrives(const World& world, DatasetSetup& setup) {
    for (const PluginSite& site : pluginSitesOf(world)) {
        if (!site.type || site.model == none || std::ranges::any_of(world.sensors, [&](const Sensor& sensor) {
                return sensor.element.get() == site.element;
            }))
            continue;
        const auto root = std::ranges::find_if(moving_, [&](const Edge& edge) {
            return edge.parent == "world" && world.links[edge.childLink].model == site.model;
        });
        for (const Topic& topic : topicsOfPlugin(*site.element, *site.type, world.models[site.model].name)) {
            if (topic.role != "odometry" || root == moving_.end())
                continue;
            const Pose start = setup.scene->placement().worldFromLink[root->childLink];
            root->parent = freshName(topic.frame.empty() || topic.frame == "world"
                                         ? "odom"
                                         : topic.frame.substr(topic.frame.starts_with('/') ? 1 : 0));
            root->parentFromWorld = start.inverse();
            setup.fixedTransforms.push_back({"world", root->parent, start});
            drives_.emplace_back(rosTopicOf(topic.name), *root);
        }
    }
}

std::vector<DriveOdometry> RosTree::odometryAt(const Timeline& timeline) const {
    std::vector<DriveOdometry> all;
    all.reserve(drives_.size());
    for (const auto& drive : drives_) {
        const Edge& edge = drive.second;
        const Kinematics motion =
            kinematicsOf([&](double seconds) { return edge.in(timeline.placeAt(seconds)).parentFromChild; });
        const Eigen::Matrix3d toChild = motion.pose.linear().transpose();
        all.push_back({drive.first, edge.parent, edge.child, motion.pose, toChild * motion.velocity,
                       toChild * motion.angularVelocity});
    }
    return all;
}

std::string RosTree::frameFor(const RecordedSensor& recorded, const std::string& stated,
                              const std::string& eye, const Pose& worldFromData, DatasetSetup& setup) {
    const Placement& placement = setup.scene->placement();
    const int link = recorded.sensor->link;
    std::string name = stated.substr(stated.starts_with('/') ? 1 : 0);
    if (const auto known = frames_.find(name); known != frames_.end()) {
        // Files write 1.57 for a right angle.
        const Pose error = known->second.second.inverse() * worldFromData;
        if (known->second.first == placement.bodyOfLink[link] && error.translation().norm() < 1e-4 &&
            Eigen::AngleAxisd(error.linear()).angle() < 2e-3)
            return name;
    }
    name = freshName(name.empty() || names_.contains(name)
                         ? rosNameOf(recorded.name + eye) + (recorded.isCamera ? "_optical_frame" : "_frame")
                         : name);
    frames_[name] = {placement.bodyOfLink[link], worldFromData};
    setup.fixedTransforms.push_back({setup.linkFrames.at(setup.scene->world().links[link].id), name,
                                     placement.worldFromLink[link].inverse() * worldFromData});
    return name;
}

std::string RosTree::freshName(const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; !names_.insert(name).second; ++number)
        name = wanted + "_" + std::to_string(number);
    return name;
}

std::vector<FrameTransform> RosTree::movingTransforms(const Placement& placement) const {
    std::vector<FrameTransform> transforms(moving_.size());
    std::ranges::transform(moving_, transforms.begin(), [&](const Edge& edge) { return edge.in(placement); });
    return transforms;
}

} // namespace rigsight
