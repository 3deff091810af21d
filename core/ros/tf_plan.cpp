#include "core/ros/tf_plan.h"

#include "core/base/numbers.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/io/data_frame.h"
#include "core/io/model_frames.h"
#include "core/io/stated_topics.h"
#include "core/model/world.h"
#include "core/ros/robot_description.h"
#include "core/text/xml/element.h"

#include <algorithm>

namespace rigsight {
namespace {

/// Returns whether a plugin publishes joints: the controllers of ros_control and ros2_control publish joint
/// states, and a drive plugin may publish its wheels' TF.
bool publishesJoints(const PluginSite& site) {
    return site.element->attribute("filename").find("_control") != std::string::npos ||
           (site.type && parseBool(site.type->valueIn(*site.element, "send_wheels")).value_or(false));
}

} // namespace

TfPlan tfPlanOf(const World& world, const std::set<int>& models, std::vector<StaticFrame> added,
                const std::vector<Topic>& topics, const Target& target, bool isUrdf) {
    const auto isRoot = [](const auto& entry) { return !entry.second.joint; };
    LinkTree tree = linkTreeOf(world, models, false);
    const bool hasOneRoot = std::ranges::count_if(tree, isRoot) == 1;
    if (!hasOneRoot)
        tree = linkTreeOf(world, models, true);
    TfPlan plan{.root = hasOneRoot ? std::ranges::find_if(tree, isRoot)->second.name : "world"};

    for (const AttachedFrame& frame : world.frames)
        if (tree.contains(frame.link) && std::ranges::count(topics, frame.name, &Topic::frame) > 0)
            added.push_back({"", frame.name, frame.parentFromFrame, frame.link});
    for (const Sensor& sensor : world.sensors)
        if (const std::string frame =
                tree.contains(sensor.link) && !sensor.isPlugin() ? statedFrameOf(world, sensor) : "";
            !frame.empty() && std::ranges::count(topics, frame, &Topic::frame) > 0 &&
            dataFrameOf(world, sensor, frame, FrameFit::Exact).name == frame)
            added.push_back({"", frame, linkFromDataOf(sensor), sensor.link});
    std::set<std::string> names;
    for (const auto& entry : tree)
        names.insert(entry.second.name);
    std::erase_if(added, [&](const StaticFrame& frame) { return !names.insert(frame.name).second; });
    for (StaticFrame& frame : added)
        frame.parent = tree.at(frame.link).name;

    const auto states = std::ranges::find(topics, "joint_states", &Topic::role);
    const bool moves = std::ranges::any_of(
        tree, [](const auto& entry) { return entry.second.joint && entry.second.joint->moves(); });
    const bool fromUrdf = std::ranges::any_of(models, [&](int model) {
        return world.models[model].tree != none && world.trees[world.models[model].tree].urdf;
    });
    plan.description = robotDescriptionOf(world, tree, added, DescriptionUse::Exported);
    if (!isUrdf && !fromUrdf && target.generation != Generation::Ros1 && (!moves || states == topics.end())) {
        plan.frames = restingFramesOf(world, tree);
        plan.frames.insert(plan.frames.end(), added.begin(), added.end());
        return plan;
    }
    if (states != topics.end())
        plan.jointStates = states->name;
    plan.needsJointStates =
        moves && states == topics.end() && std::ranges::none_of(pluginSitesOf(world), publishesJoints);
    return plan;
}

} // namespace rigsight
