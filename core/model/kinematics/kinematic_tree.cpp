#include "core/model/kinematics/kinematic_tree.h"

#include "core/model/world.h"

#include <map>

namespace rigsight {

std::vector<int> parentJointsOf(const World& world) {
    std::vector<int> carriers(world.links.size(), none);
    for (auto joint = static_cast<int>(world.joints.size()); joint-- > 0;)
        if (const int child = world.joints[joint].child; child != none)
            carriers[child] = joint;
    return carriers;
}

std::vector<int> linksBelow(const World& world, int link) {
    std::multimap<int, int> children;
    for (const int joint : parentJointsOf(world))
        if (joint != none && world.joints[joint].child != link)
            children.emplace(world.joints[joint].parent, world.joints[joint].child);
    std::vector<int> below{link};
    for (size_t i = 0; i < below.size(); ++i)
        for (auto [child, end] = children.equal_range(below[i]); child != end; ++child)
            below.push_back(child->second);
    return below;
}

} // namespace rigsight
