#pragma once

// Converts a road to an SDF world, for reading in Rigsight and for export to Gazebo.

#include "core/base/files/files.h"
#include "core/io/model_format.h"
#include "core/model/target.h"

namespace rigsight {

struct Road;

/// Returns the format that reads a road file as an SDF world. In that world each road marking is also a model
/// with an invisible visual.
ModelFormat roadFormat();

/// Returns `world.sdf` for a target and, for Gazebo Classic, its material script. These refer to the road's
/// textures, which are not included.
std::vector<FileContent> roadWorldFiles(const Road& road, const Target& target);

/// The start of the XML comment that identifies a `world.sdf` generated from a road.
constexpr std::string_view roadWorldMark = "Made by Rigsight from a road file";

} // namespace rigsight
