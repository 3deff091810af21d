#pragma once

#include "core/ros/messages/stamp.h"
#include "core/text/json.h"

namespace rigsight {

Json headerOf(Stamp stamp, const std::string& frame, uint64_t number = 0);
/// A point, a vector or a quaternion.
Json axesOf(std::span<const double> values);
/// It also serves as a transform.
Json rosPoseOf(const Pose& pose);
Json rosBoxOf(const Eigen::AlignedBox2d& pixels);
/// A square matrix, row by row.
std::vector<double> diagonalOf(const std::vector<double>& values);
Json binaryOf(std::string_view bytes);

} // namespace rigsight
