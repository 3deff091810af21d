#include "core/ros/link_tree.h"

#include "core/base/text.h"
#include "core/model/world.h"

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

/// Returns each link's parent joint, or null, by link index. Joints that would close a loop are left out.
std::vector<const Joint*> carryingJointsOf(const World& world) {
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

LinkTree linkTreeOf(const World& world, const std::set<int>& models, bool belowWorld) {
    LinkTree tree;
    std::set<std::string> taken;
    if (belowWorld)
        taken.insert("world");
    std::multiset<std::string> uses(taken.begin(), taken.end());
    for (int link = 0; std::cmp_less(link, world.links.size()); ++link)
        if (models.contains(world.outermost(world.links[link].model)))
            uses.insert(tree[link].name = world.links[link].name);
    const std::vector<const Joint*> joints = carryingJointsOf(world);
    for (auto& [link, node] : tree) {
        const std::string wanted =
            uses.count(node.name) == 1 ? node.name : replaceAll(world.links[link].id, "::", "/");
        node.name = wanted;
        for (int number = 2; !taken.insert(node.name).second; ++number)
            node.name = wanted + "_" + std::to_string(number);
        node.joint = joints[link] && tree.contains(joints[link]->parent) ? joints[link] : nullptr;
    }
    return tree;
}

std::vector<StaticFrame> restingFramesOf(const World& world, const LinkTree& tree) {
    const auto worldFrom = [&](int link) {
        return world.models[world.links[link].model].worldFromModel * world.links[link].modelFromLink;
    };
    const auto roots = std::ranges::count_if(tree, [](const auto& entry) { return !entry.second.joint; });
    std::vector<StaticFrame> frames;
    for (const auto& [link, node] : tree)
        if (const int parent = node.joint ? node.joint->parent : none; parent != none)
            frames.push_back(
                {tree.at(parent).name, node.name, worldFrom(parent).inverse() * worldFrom(link), parent});
        else if (roots > 1)
            frames.push_back({"world", node.name, worldFrom(link)});
    return frames;
}

} // namespace rigsight
