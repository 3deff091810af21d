#pragma once

// Physical units and constants, and conversion between stored values and those shown to the user.

#include <numbers>
#include <optional>
#include <string>
#include <string_view>

namespace rigsight {

constexpr double pi = std::numbers::pi;
constexpr double degree = pi / 180;    ///< In radians.
constexpr double zeroCelsius = 273.15; ///< In kelvin.
/// Human body temperature, in kelvin.
constexpr double bodyTemperature = zeroCelsius + 37;

/// The unit of a value. Values in the sub-units (Millimetre, Micrometre, Millisecond, Millikelvin) are still
/// stored in metres, seconds and kelvin, and are only displayed in the smaller unit.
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

/// The symbol of the stored unit: "m" for Millimetre too. Empty for `Unit::None`.
std::string_view symbolOf(Unit unit);

/// Parses a number with an optional suffix ("90deg", "26 mm", "37 °C") and converts it to the stored unit. A
/// number with no suffix is already in the stored unit. Returns nullopt for invalid text.
std::optional<double> parseQuantity(std::string_view text, Unit unit);

/// The symbol of the display unit: degrees for angles, and the sub-unit for small quantities.
std::string_view shownSymbolOf(Unit unit);
double toShown(double stored, Unit unit);
double fromShown(double shown, Unit unit);

} // namespace rigsight
