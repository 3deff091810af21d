#include "core/gazebo/gazebo_names.h"
#include "core/model/world.h"

namespace rigsight {

int lumpedLinkOf(const World& world, int link) {
    return world.links[link].lumpedInto == none ? link : world.links[link].lumpedInto;
}

std::string gazeboCollisionName(const std::string& own, const std::string& link, const std::string& survivor,
                                size_t index) {
    const std::string name =
        (own.empty() ? link : own) + "_collision" + (index > 0 ? "_" + std::to_string(index) : "");
    return name.starts_with(survivor) ? name : survivor + "_fixed_joint_lump__" + name;
}

std::vector<std::string> gazeboCollisionNamesOf(const World& world, int link) {
    const Link& own = world.links[link];
    const Link& survivor = world.links[lumpedLinkOf(world, link)];
    size_t index = own.lumpedInto == none ? 0 : survivor.collisions.size();
    for (int earlier = 0; earlier < link && own.lumpedInto != none; ++earlier)
        index +=
            world.links[earlier].lumpedInto == own.lumpedInto ? world.links[earlier].collisions.size() : 0;
    std::vector<std::string> names;
    names.reserve(own.collisions.size());
    for (const Collision& collision : own.collisions)
        names.push_back(world.trees[own.tree].urdf
                            ? gazeboCollisionName(collision.name, own.name, survivor.name, index++)
                            : collision.name);
    return names;
}

Element preserveJointElement(const std::string& joint) {
    Element block{.name = "gazebo"};
    block.set("reference", joint).add("preserveFixedJoint", "true");
    return block;
}

} // namespace rigsight
