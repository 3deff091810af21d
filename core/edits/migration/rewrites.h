#pragma once

// The splices that port each sensor and plugin where it is written.

#include "core/base/diagnostic.h"
#include "core/gazebo/topics.h"
#include "core/text/edit.h"

#include <set>

namespace rigsight {

/// What becomes of one sensor or plugin. It points into the world.
struct Rewrite {
    const Element* element;
    const Element* holder;
    std::vector<Splice> splices;
    std::vector<Topic> topics;
    Diagnostics notes;
    std::string objection; ///< Why its text cannot be changed; empty when it can.
};

/// Where elements begin in the files.
using ElementPlaces = std::set<std::pair<FileId, size_t>>;

/// The calls of one macro all get the same splices, which hold a `<xacro:if>` for each call where the calls
/// need different text. `shared` are the sensors that another branch already gives to the target's simulator:
/// only their plugins are replaced.
std::vector<Rewrite> rewritesOf(const World& world, const SourceSet& sources, const Target& target,
                                const ElementPlaces& shared = {});

/// Adds those of `more` that `splices` lacks.
void addOnce(std::vector<Splice>& splices, const std::vector<Splice>& more);

} // namespace rigsight
