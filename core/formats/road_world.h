#pragma once

#include "core/base/files.h"
#include "core/source/element.h"
#include "core/world/target.h"
#include <functional>

namespace rigsight {

struct Road;
struct SourceLocation;

/// The road as the SDF that Rigsight reads, in which each marking is also a model of unseen paint. Each
/// element is given the span of the line that made it.
Element roadWorldToRead(const Road& road, const std::function<Span(const SourceLocation&)>& spanOf);

/// `world.sdf` for a target, and for Gazebo Classic its material scripts. They name the road's pictures.
std::vector<FileContent> roadWorldFiles(const Road& road, const Target& target);

/// The start of a comment by which such a `world.sdf` is known.
constexpr std::string_view roadWorldMark = "Made by Rigsight from a road file";

} // namespace rigsight
