#include "core/base/units.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <array>

namespace rigsight {
namespace {

struct Suffix {
    Unit unit;
    std::string_view text; ///< In lower case.
    double scale = 1;
    double offset = 0;
};

constexpr std::array<Suffix, 13> suffixes{{
    {Unit::Metre, "m"},
    {Unit::Metre, "cm", 0.01},
    {Unit::Metre, "mm", 0.001},
    {Unit::Metre, "km", 1000},
    {Unit::Radian, "rad"},
    {Unit::Radian, "deg", degree},
    {Unit::Radian, "°", degree},
    {Unit::Kelvin, "k"},
    {Unit::Kelvin, "c", 1, zeroCelsius},
    {Unit::Kelvin, "°c", 1, zeroCelsius},
    {Unit::Hertz, "hz"},
    {Unit::Hertz, "fps"},
    {Unit::Pixel, "px"},
}};

} // namespace

std::string_view symbolOf(Unit unit) {
    switch (unit) {
    case Unit::Metre: return "m";
    case Unit::Radian: return "rad";
    case Unit::Kelvin: return "K";
    case Unit::Hertz: return "Hz";
    case Unit::Pixel: return "px";
    case Unit::None: break;
    }
    return "";
}

std::optional<double> parseQuantity(std::string_view text, Unit unit) {
    const std::string lower = toLower(trim(text));
    for (const Suffix& suffix : suffixes) {
        if (suffix.unit != unit || !lower.ends_with(suffix.text))
            continue;
        if (const auto value = parseNumber(lower.substr(0, lower.size() - suffix.text.size())))
            return *value * suffix.scale + suffix.offset;
    }
    return parseNumber(lower);
}

std::string_view shownSymbolOf(Unit unit) {
    return unit == Unit::Radian ? "°" : symbolOf(unit);
}

double toShown(double stored, Unit unit) {
    return unit == Unit::Radian ? stored / degree : stored;
}

double fromShown(double shown, Unit unit) {
    return unit == Unit::Radian ? shown * degree : shown;
}

} // namespace rigsight
