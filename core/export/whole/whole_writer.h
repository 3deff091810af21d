#pragma once

// Exports a whole model or world, with its assets, as a self-contained folder.

#include "core/base/files/files.h"
#include "core/export/snippet.h"
#include "core/resources/resource_finder.h"

namespace rigsight {

/// An exported model or world that depends on no file outside `files`.
struct Whole {
    /// The files, with relative paths: first `model.sdf`, `world.sdf` or `robot.urdf`, then a model's
    /// `model.config`, then the assets.
    std::vector<FileContent> files;
    std::vector<Topic> topics;
    std::vector<StaticFrame> frames;
    /// The Gazebo Sim systems that a world must load for an exported model.
    std::vector<std::string> systems;
};

/// Generates the export in memory, with xacro expanded and includes inlined. Throws Failure for content that
/// URDF cannot represent.
Whole writeWhole(const World& world, const SourceSet& sources, ResourceFinder finder, const Target& target,
                 bool urdf, Diagnostics& notes);

} // namespace rigsight
