#pragma once

#include "core/base/geometry.h"

#include <nlohmann/json.hpp>

namespace rigsight {

using Json = nlohmann::ordered_json;

/// Text that is not UTF-8 is mended. With no `indent`, on one line.
std::string textOf(const Json& value, int indent = -1);
/// Throws Failure, with the line.
Json parseJson(std::string_view text, const std::string& file,
               const Json::parser_callback_t& callback = nullptr);

/// Without rounding dust, and whole where it is whole.
Json jsonNumber(double value, int decimals = 9);
Json jsonNumbers(std::span<const double> values, int decimals = 9);
/// A position, and an orientation as x, y, z and w.
Json jsonOf(const Pose& pose);
/// Row by row.
Json jsonOfRows(const Eigen::MatrixXd& matrix, int decimals = 9);

} // namespace rigsight
