#pragma once

// Computes the splices that port each sensor and plugin in place.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/gazebo/topics.h"
#include "core/text/edit.h"
#include "core/text/xml/element.h"

#include <functional>
#include <set>

namespace rigsight {

struct ReadOptions;

/// The result of porting one sensor or plugin. Its pointers refer to the world's elements.
struct Rewrite {
    const Element* element;
    const Element* holder;
    std::vector<Splice> splices;
    std::vector<Topic> topics;
    Diagnostics notes;
    std::string objection; ///< The reason why the text cannot be changed; empty if it can.
};

/// A set of elements, each identified by its file and the byte offset at which it begins.
using ElementPlaces = std::set<std::pair<FileId, size_t>>;

inline ElementPlaces::value_type startOf(const Element& element) {
    return {element.span.file, element.span.range.begin};
}

struct RewriteRequest {
    const SourceSet& sources;
    /// The file and the options that the world was read with.
    fs::path entryFile;
    const ReadOptions& options;
    const Target& target;
    /// The sensors that another branch already provides to the target's simulator. Only their plugins are
    /// replaced.
    ElementPlaces shared;
    /// Says which elements' splices will be applied. The others are only ported as they expand now, which
    /// is much quicker.
    std::function<bool(const Element&)> isApplied;
};

/// Returns the rewrites of the world's sensors and plugins. All calls of one macro get the same splices, with
/// one `<xacro:if>` per call wherever the calls need different text.
std::vector<Rewrite> rewritesOf(const World& world, const RewriteRequest& request);

/// Appends the splices of `more` that are not already in `splices`.
void addOnce(std::vector<Splice>& splices, const std::vector<Splice>& more);

} // namespace rigsight
