#pragma once

#include "core/base/files.h"
#include "core/world/target.h"
#include "core/world/world.h"

namespace rigsight {

enum class SnippetFormat { Sdf, Urdf };

/// One sensor, ready to go into a robot's file.
struct Snippet {
    std::string home;     ///< The tag of what the fragment is pasted into.
    std::string fragment; ///< To paste: into a `<link>` for SDF, into `<robot>` for URDF.
    std::string document; ///< The same inside a minimal file that tools can load.
    std::string bridge;   ///< Entries for ros_gz_bridge; empty for Gazebo Classic.
    Diagnostics notes;
};

/// Throws Failure for a sensor whose kind cannot be written for the target.
Snippet makeSnippet(const World& world, const Sensor& sensor, const Target& target, SnippetFormat format);

/// The systems that a Gazebo Sim world must load before any camera publishes, as a minimal world.
std::string worldSystemsDocument(const Target& target, const std::vector<const Sensor*>& sensors);

/// The files of an export: a snippet for each sensor and, for Gazebo Sim, the bridge and world systems.
/// Their paths are bare names.
std::vector<FileContent> exportFiles(const World& world, const std::vector<const Sensor*>& sensors,
                                     const Target& target, SnippetFormat format, Diagnostics& notes);

/// Writes all of them into `folder`. Unless `overwrite`, it refuses when one would replace other content.
void writeExport(std::vector<FileContent> files, const fs::path& folder, bool overwrite);

/// The kind must have topics in Gazebo Sim.
std::vector<std::string> gzTopicNamesOf(const World& world, const Sensor& sensor);

} // namespace rigsight
