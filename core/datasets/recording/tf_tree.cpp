#include "core/datasets/recording/tf_tree.h"

#include "core/base/numbers.h"
#include "core/datasets/frame.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/gazebo/topics.h"
#include "core/io/data_frame.h"
#include "core/io/stated_topics.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/kinematics.h"

namespace rigsight {
namespace {

void nameTopics(const World& world, std::vector<RecordedSensor>& sensors) {
    std::map<std::string, const RecordedSensor*> owners{{"/tf", nullptr}, {"/tf_static", nullptr}};
    for (RecordedSensor& recorded : sensors)
        for (const Topic& topic : statedTopicsOf(world, *recorded.sensor))
            // Skip Gazebo's long default names, which it uses for a sensor that has no topic.
            if (!topic.incoming && !topic.name.starts_with("/world/") &&
                owners.try_emplace(rosTopicOf(topic.name), &recorded).second)
                recorded.topics[topic.role] = rosTopicOf(topic.name);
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
}

/// Returns the variances of x, y and yaw; zero if the plugin has no such parameters.
Vec3 driveVariancesOf(const PluginSite& site) {
    const auto stated = [&](const char* role) {
        return parseNumber(site.type->valueIn(*site.element, role)).value_or(0);
    };
    return {stated("variance_x"), stated("variance_y"), stated("variance_yaw")};
}

} // namespace

FrameTransform TfTree::Edge::in(const Placement& placement) const {
    const Pose& worldFromChild =
        childLink == none ? placement.worldFromModel[childModel] : placement.worldFromLink[childLink];
    return {parent, child,
            (parentLink == none ? parentFromWorld : placement.worldFromLink[parentLink].inverse()) *
                worldFromChild};
}

TfTree::TfTree(const World& world, DatasetSetup& setup) {
    nameTopics(world, setup.sensors);
    if (!world.sceneFrame.empty()) {
        setup.sceneFrame = freshName(world.sceneFrame);
        setup.fixedTransforms.push_back({"world", setup.sceneFrame, world.worldFromSceneFrame});
    }
    addLinks(world, setup);
    addDrives(world, setup);
    addOwnOdometry(world, setup);
    addJoints(world);
    for (RecordedSensor& recorded : setup.sensors) {
        const Sensor& sensor = *recorded.sensor;
        for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
            const Config config(kindOf(sensor), sensor.settings, repeat);
            recorded.pixelFormats.push_back(
                config.has("camera/image/format") ? config.text("camera/image/format") : "");
            const auto [eye, eyeRepeat] = referenceEyeOf(world, sensor, repeat);
            // The left camera's frame is added first, so that both cameras' images can use it.
            recorded.imageFrames.push_back(
                sensor.isPlugin() ? ""
                                  : frameOf(links_.contains(eye->link) ? *eye : sensor, eyeRepeat, setup));
            recorded.frames.push_back(sensor.isPlugin() ? "" : frameOf(sensor, repeat, setup));
        }
        if (const int model = world.links[sensor.link].model;
            sensor.isPlugin() && !setup.linkFrames.contains(world.models[model].id))
            moving_.push_back({"world",
                               setup.linkFrames[world.models[model].id] = freshName(world.models[model].name),
                               none, none, model});
    }
}

void TfTree::addLinks(const World& world, DatasetSetup& setup) {
    std::set<int> carriers;
    for (const RecordedSensor& recorded : setup.sensors)
        carriers.insert(world.outermost(world.links[recorded.sensor->link].model));
    links_ = linkTreeOf(world, carriers, true);
    const Placement& placement = setup.scene->placement();
    for (auto& [link, node] : links_) {
        node.name = setup.linkFrames[world.links[link].id] = freshName(node.name);
        frames_[node.name] = {placement.bodyOfLink[link], placement.worldFromLink[link]};
    }
    for (const auto& [link, node] : links_) {
        const int parent = node.joint ? node.joint->parent : none;
        const Edge edge{parent == none ? "world" : links_[parent].name, node.name, parent, link};
        if (node.joint && !node.joint->moves())
            setup.fixedTransforms.push_back(edge.in(placement));
        else
            moving_.push_back(edge);
    }
}

// A ground-truth pose plugin is skipped here, because it is a sensor with readings of its own.
void TfTree::addDrives(const World& world, DatasetSetup& setup) {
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
            drives_.push_back({rosTopicOf(topic.name), *root, driveVariancesOf(site)});
        }
    }
}

void TfTree::addOwnOdometry(const World& world, const DatasetSetup& setup) {
    const auto root = std::ranges::find_if(moving_, [&, robot = robotOf(world)](const Edge& edge) {
        return edge.parent == "world" && world.outermost(world.links[edge.childLink].model) == robot;
    });
    const bool hasOdometry =
        !drives_.empty() || std::ranges::any_of(setup.sensors, [](const RecordedSensor& recorded) {
            return recorded.sensor->isPlugin() || std::ranges::any_of(recorded.topics, [](const auto& entry) {
                       return entry.second == "/odom";
                   });
        });
    if (root != moving_.end() && !hasOdometry)
        drives_.push_back({"/odom", *root});
}

void TfTree::addJoints(const World& world) {
    std::map<int, std::string> stated; // by model
    for (const auto& [model, topic] : topicsOfModels(world))
        if (topic.role == "joint_states")
            stated.emplace(world.outermost(model), rosTopicOf(topic.name));
    for (int index = 0; std::cmp_less(index, world.joints.size()); ++index) {
        const Joint& joint = world.joints[index];
        const int model = joint.model == none ? none : world.outermost(joint.model);
        if (!joint.moves() || (!links_.contains(joint.child) && !stated.contains(model)))
            continue;
        const std::string name = stated.contains(model) ? stated[model] : "/joint_states";
        if (std::ranges::count(jointTopics_, name, &JointTopic::name) == 0)
            jointTopics_.push_back({name, stated.contains(model)});
        std::ranges::find(jointTopics_, name, &JointTopic::name)->joints.push_back(index);
    }
}

std::vector<JointStates> TfTree::jointStatesAt(const World& world, const Timeline& timeline) const {
    constexpr double step = 1e-3; // seconds
    const Overrides later = timeline.at(timeline.time() + step).overrides();
    std::vector<JointStates> all;
    for (const JointTopic& topic : jointTopics_) {
        JointStates& states = all.emplace_back(JointStates{topic.name, topic.isStated});
        for (const int index : topic.joints) {
            const Joint& joint = world.joints[index];
            states.names.push_back(joint.name);
            states.positions.push_back(jointPositionOf(world, joint, timeline.overrides()));
            states.velocities.push_back((jointPositionOf(world, joint, later) - states.positions.back()) /
                                        step);
        }
    }
    return all;
}

std::vector<DriveOdometry> TfTree::odometryAt(const Timeline& timeline) const {
    std::vector<DriveOdometry> all;
    all.reserve(drives_.size());
    for (const Drive& drive : drives_) {
        const Edge& edge = drive.edge;
        const Kinematics motion =
            kinematicsOf([&](double seconds) { return edge.in(timeline.placeAt(seconds)).parentFromChild; });
        const Eigen::Matrix3d toChild = motion.pose.linear().transpose();
        all.push_back({drive.topic, edge.parent, edge.child, motion.pose, toChild * motion.velocity,
                       toChild * motion.angularVelocity, drive.variances});
    }
    return all;
}

const std::string& TfTree::frameOf(const Sensor& sensor, int repeat, DatasetSetup& setup) {
    std::string& name = sensorFrames_[{&sensor, repeat}];
    if (!name.empty())
        return name;
    const World& world = setup.scene->world();
    const Placement& placement = setup.scene->placement();
    const Config config(kindOf(sensor), sensor.settings, repeat);
    const Pose worldFromData = isCamera(sensor) ? worldFromOpticalOf(sensor, config, placement)
                                                : worldFromSensorOf(sensor, config, placement);
    const int link = sensor.link;
    const auto isTaken = [&] {
        const auto known = frames_.find(name);
        return names_.contains(name) &&
               (known == frames_.end() || known->second.first != placement.bodyOfLink[link] ||
                !posesEqual(known->second.second, worldFromData));
    };
    const std::string stated = statedFrameOf(world, sensor);
    name = dataFrameOf(world, sensor, stated.empty() && !isCamera(sensor) ? world.links[link].name : stated,
                       FrameFit::Exact, repeat)
               .name;
    if (isTaken()) // taken by another model or sensor, or by a link that a joint can move away
        name = dataFrameOf(world, sensor, "", FrameFit::Exact, repeat).name;
    if (names_.contains(name) && !isTaken())
        return name;
    name = freshName(name);
    frames_[name] = {placement.bodyOfLink[link], worldFromData};
    setup.fixedTransforms.push_back({setup.linkFrames.at(world.links[link].id), name,
                                     placement.worldFromLink[link].inverse() * worldFromData});
    return name;
}

std::string TfTree::freshName(const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; !names_.insert(name).second; ++number)
        name = wanted + "_" + std::to_string(number);
    return name;
}

std::vector<FrameTransform> TfTree::movingTransforms(const Placement& placement) const {
    std::vector<FrameTransform> transforms(moving_.size());
    std::ranges::transform(moving_, transforms.begin(), [&](const Edge& edge) { return edge.in(placement); });
    return transforms;
}

} // namespace rigsight
