#pragma once

// The values of a sensor's parameters.

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace rigsight {

/// The value of one sensor parameter, in metres, radians, kelvin and seconds.
using Setting = std::variant<bool, double, std::string, std::vector<double>>;

/// The values that a file states, by the parameter's key. The kind's table holds the defaults.
using Settings = std::map<std::string, Setting, std::less<>>;

} // namespace rigsight
