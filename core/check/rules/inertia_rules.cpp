// The rule about physically impossible inertias. Gazebo Sim refuses such a link; Gazebo Classic simulates it.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/gazebo/gazebo_names.h"
#include "core/io/geometry_writer.h"
#include "core/model/kinematics/inertia.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

Fix inertiaFix(const Link& link, bool urdf) {
    const double shortfall = inertiaShortfallOf(link.inertial->inertia);
    Fix fix{fmt::format("Add {} kg m² to ixx, iyy and izz", formatNumber(shortfall, 3))};
    for (int axis = 0; axis < 3; ++axis)
        fix.changes.push_back(
            {Change::Kind::Set,
             {Entity::Kind::Link, link.id},
             pathOf(fmt::format("inertial/inertia/{0}i{1}{1}", urdf ? "@" : "", "xyz"[axis])),
             formatNumber(link.inertial->inertia(axis, axis) + shortfall, 6)});
    return fix;
}

void checkInertia(Checker& checker) {
    const World& world = checker.world;
    for (int index = 0; checker.isSim() && std::cmp_less(index, world.links.size()); ++index) {
        const Link& link = world.links[index];
        const Element* inertial = link.element && link.inertial ? link.element->child("inertial") : nullptr;
        if (!inertial || parseBool(inertial->attribute("auto")).value_or(false))
            continue;
        const bool urdf = world.trees[link.tree].urdf;
        if (!urdf && numberAt(*inertial, "mass").value_or(0) < 0)
            checker.refuse(*inertial->child("mass"),
                           fmt::format("the link {} has a negative mass", inQuotes(link.name)));
        if (isPhysical(link.inertial->inertia))
            continue;
        // Gazebo sees a URDF's links only after it has merged the fixed ones and dropped those with no mass.
        if (const Inertial seen = urdf ? mergedInertialOf(world, lumpedLinkOf(world, index)) : *link.inertial;
            urdf && (seen.mass <= 0 || isPhysical(seen.inertia)))
            continue;
        const Vec3 moments = principalMomentsOf(link.inertial->inertia);
        checker.refuse(inertial->child("inertia") ? *inertial->child("inertia") : *inertial,
                       fmt::format("the link {} has the principal moments {}, {} and {} kg m², but in a real "
                                   "body the two smaller add up to the largest at least",
                                   inQuotes(link.name), formatNumber(moments[0], 4),
                                   formatNumber(moments[1], 4), formatNumber(moments[2], 4)),
                       inertiaFix(link, urdf));
    }
}

} // namespace

std::vector<CheckRule> inertiaRules() {
    return {{"inertia-invalid", "Impossible inertia", {checkInertia}}};
}

} // namespace rigsight
