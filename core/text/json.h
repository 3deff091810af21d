#pragma once

// The JSON type, and helpers that parse it, print it and convert numbers and poses to it.

#include "core/base/geometry.h"

#include <nlohmann/json.hpp>

namespace rigsight {

using Json = nlohmann::ordered_json;

/// Serialises JSON, replacing invalid UTF-8. With the default `indent`, the output is one line.
std::string textOf(const Json& value, int indent = -1);
/// Parses JSON. On a syntax error, throws Failure with `file` and the line.
Json parseJson(std::string_view text, const std::string& file,
               const Json::parser_callback_t& callback = nullptr);

/// Rounds to `decimals` places to hide floating-point error. A whole value becomes a JSON integer.
Json jsonNumber(double value, int decimals = 9);
Json jsonNumbers(std::span<const double> values, int decimals = 9);
/// Returns an object with `position` in metres and `orientation` as a quaternion x, y, z, w.
Json jsonOf(const Pose& pose);
/// Returns the matrix as one flat array, in row-major order.
Json jsonOfRows(const Eigen::MatrixXd& matrix, int decimals = 9);

} // namespace rigsight
