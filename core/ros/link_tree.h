#pragma once

// Arranges the links of some models as one TF tree. Bags, live topics and exported launch files all take
// their frame names from this tree.

#include "core/model/kinematics/bodies.h"

#include <set>

namespace rigsight {

struct World;

struct TfLink {
    /// The frame_id: the link's name, prefixed with its model's name if it is ambiguous.
    std::string name;
    const Joint* joint =
        nullptr; ///< The joint that attaches the link to its parent in the tree; null for a root.
};

/// The links of a TF tree, by index in `World::links`. The tree points into the world, which must outlive it.
using LinkTree = std::map<int, TfLink>;

/// Builds the tree of `models`, which are indices of top-level models. A joint that would close a loop is
/// left out. If `belowWorld` is true, the name `world` is reserved for a frame above the roots.
LinkTree linkTreeOf(const World& world, const std::set<int>& models, bool belowWorld);

/// A static transform from a parent frame to a named frame. The translation is in metres.
struct StaticFrame {
    std::string parent, name;
    Pose parentFromFrame;
    int link = none; ///< The index of the link that `parent` names, or `none`.
};

/// Returns the pose of each link in its parent's frame with all joints at zero. If the tree has several
/// roots, the pose of each root in `world` is included.
std::vector<StaticFrame> restingFramesOf(const World& world, const LinkTree& tree);

} // namespace rigsight
