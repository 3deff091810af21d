#include "core/io/urdf/lumping.h"

#include "core/base/text.h"
#include "core/model/world.h"

#include <fmt/core.h>

namespace rigsight {

void lumpFixedJoints(Reader& reader, int tree) {
    World& world = reader.world();
    std::set<std::string> preserved;
    for (const Element* block : world.trees[tree].root->childrenNamed("gazebo"))
        if (reader.flag(block, "preserveFixedJoint", false) ||
            reader.flag(block, "disableFixedJointLumping", false))
            preserved.insert(block->attribute("reference"));

    std::multimap<int, int> mergedInto;
    std::set<int> merged;
    for (const Joint& joint : world.joints)
        if (joint.tree == tree && joint.type == Joint::Type::Fixed && joint.parent != none &&
            joint.child != none && world.links[joint.parent].name != "world" &&
            !preserved.contains(joint.name) && merged.insert(joint.child).second)
            mergedInto.emplace(joint.parent, joint.child);
    for (const auto& [survivor, first] : mergedInto) {
        for (std::vector<int> below(merged.contains(survivor) ? 0 : 1, first); !below.empty();) {
            const int link = below.back();
            below.pop_back();
            world.links[link].lumpedInto = survivor;
            for (auto [child, end] = mergedInto.equal_range(link); child != end; ++child)
                below.push_back(child->second);
        }
    }

    std::map<std::string, const Sensor*> byGazeboId;
    for (const Sensor& sensor : world.sensors) {
        if (sensor.tree != tree)
            continue;
        if (const Sensor* other = byGazeboId.emplace(world.gazeboIdOf(sensor), &sensor).first->second;
            other->link != sensor.link)
            reader.problems().warning(
                sensor.where, "name-duplicate",
                fmt::format(
                    "Gazebo merges fixed links, so this sensor and the one on {} both become {}; rename one",
                    inQuotes(world.links[other->link].name), inQuotes(world.gazeboIdOf(sensor))));
    }
}

} // namespace rigsight
