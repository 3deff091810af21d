#pragma once

#include "core/base/files/files.h"
#include "core/export/snippet.h"
#include "core/resources/resource_finder.h"

namespace rigsight {

/// A model or a world that needs no other file.
struct Whole {
    /// First `model.sdf`, `world.sdf` or `robot.urdf`; then a model's `model.config`, and the assets. Their
    /// paths are relative.
    std::vector<FileContent> files;
    std::vector<Topic> topics;
    std::vector<StaticFrame> frames;
    std::vector<std::string> systems; ///< That a world around a model needs.
};

/// With xacro expanded and includes written out. Throws Failure for what URDF cannot hold.
Whole writeWhole(const World& world, const SourceSet& sources, ResourceFinder finder, const Target& target,
                 bool urdf, Diagnostics& notes);

} // namespace rigsight
