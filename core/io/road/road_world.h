#pragma once

#include "core/base/files/files.h"
#include "core/io/model_format.h"
#include "core/model/target.h"
#include "core/text/xml/element.h"

#include <functional>

namespace rigsight {

struct Road;
struct SourceLocation;

/// Reads a road file as an SDF world, in which each marking is also a model of unseen paint.
ModelFormat roadFormat();

/// `world.sdf` for a target, and for Gazebo Classic its material scripts. They name the road's images.
std::vector<FileContent> roadWorldFiles(const Road& road, const Target& target);

/// The start of a comment by which such a `world.sdf` is known.
constexpr std::string_view roadWorldMark = "Made by Rigsight from a road file";

} // namespace rigsight
