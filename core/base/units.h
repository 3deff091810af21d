#pragma once

#include <numbers>
#include <optional>
#include <string>
#include <string_view>

namespace rigsight {

constexpr double pi = std::numbers::pi;
constexpr double degree = pi / 180;    ///< In radians.
constexpr double zeroCelsius = 273.15; ///< In kelvin.
constexpr double bodyTemperature = zeroCelsius + 37;

/// The unit in which a value is stored. The small ones are stored in metres, seconds and kelvin too, and only
/// shown smaller.
enum class Unit {
    None,
    Metre,
    Radian,
    Kelvin,
    Hertz,
    Pixel,
    Millimetre,
    Micrometre,
    Second,
    Millisecond,
    Millikelvin
};

std::string_view symbolOf(Unit unit);

/// A number with an optional suffix ("90deg", "26 mm", "37 °C"), converted to `unit`.
std::optional<double> parseQuantity(std::string_view text, Unit unit);

/// People read angles in degrees and small quantities in their own unit.
std::string_view shownSymbolOf(Unit unit);
double toShown(double stored, Unit unit);
double fromShown(double shown, Unit unit);

} // namespace rigsight
