#pragma once

// The links of some models as one TF tree. Bags, live topics and exported launch files all name frames from
// here.

#include "core/model/bodies.h"

#include <set>

namespace rigsight {

struct World;

struct TfLink {
    std::string name; ///< The link's own, or with its model's before it where that is ambiguous.
    const Joint* joint =
        nullptr; ///< The joint that carries it from another link of the tree; null for a root.
};

/// By the index of the link. It points into the world.
using LinkTree = std::map<int, TfLink>;

/// `models` are outermost ones. A joint that would close a loop is left out. With `belowWorld`, the name
/// `world` is kept free for a frame above the roots.
LinkTree linkTreeOf(const World& world, const std::set<int>& models, bool belowWorld);

/// A frame that is fixed to another. In metres.
struct StaticFrame {
    std::string parent, name;
    Pose parentFromFrame;
    int link = none; ///< The link that `parent` names, if any.
};

/// The transform of each link from its parent with all joints at zero, and of each root from `world` if there
/// are several roots.
std::vector<StaticFrame> restingFramesOf(const World& world, const LinkTree& tree);

} // namespace rigsight
