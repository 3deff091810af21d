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

constexpr std::array<Suffix, 20> suffixes{{
    {Unit::Metre, "m"},
    {Unit::Metre, "cm", 0.01},
    {Unit::Metre, "mm", 0.001},
    {Unit::Metre, "km", 1000},
    {Unit::Metre, "um", 1e-6},
    {Unit::Metre, "µm", 1e-6},
    {Unit::Radian, "rad"},
    {Unit::Radian, "deg", degree},
    {Unit::Radian, "°", degree},
    {Unit::Kelvin, "k"},
    {Unit::Kelvin, "c", 1, zeroCelsius},
    {Unit::Kelvin, "°c", 1, zeroCelsius},
    {Unit::Hertz, "hz"},
    {Unit::Hertz, "fps"},
    {Unit::Pixel, "px"},
    {Unit::Second, "s"},
    {Unit::Second, "ms", 1e-3},
    {Unit::Second, "us", 1e-6},
    {Unit::Second, "µs", 1e-6},
    {Unit::Kelvin, "mk", 1e-3},
}};

Suffix shownSuffixOf(Unit unit) {
    switch (unit) {
    case Unit::Radian: return {unit, "°", degree};
    case Unit::Millimetre: return {unit, "mm", 1e-3};
    case Unit::Micrometre: return {unit, "µm", 1e-6};
    case Unit::Millisecond: return {unit, "ms", 1e-3};
    case Unit::Millikelvin: return {unit, "mK", 1e-3};
    default: return {unit, symbolOf(unit)};
    }
}

} // namespace

std::string_view symbolOf(Unit unit) {
    switch (unit) {
    case Unit::Millimetre:
    case Unit::Micrometre:
    case Unit::Metre: return "m";
    case Unit::Radian: return "rad";
    case Unit::Millikelvin:
    case Unit::Kelvin: return "K";
    case Unit::Millisecond:
    case Unit::Second: return "s";
    case Unit::Hertz: return "Hz";
    case Unit::Pixel: return "px";
    case Unit::None: break;
    }
    return "";
}

std::optional<double> parseQuantity(std::string_view text, Unit unit) {
    const std::string lower = toLower(trim(text));
    for (const Suffix& suffix : suffixes) {
        if (symbolOf(suffix.unit) != symbolOf(unit) || !lower.ends_with(suffix.text))
            continue;
        if (const auto value = parseNumber(lower.substr(0, lower.size() - suffix.text.size())))
            return *value * suffix.scale +
                   // a value in Unit::Millikelvin is a temperature difference, so it takes no offset
                   (unit == Unit::Kelvin ? suffix.offset : 0);
    }
    return parseNumber(lower);
}

std::string_view shownSymbolOf(Unit unit) {
    return shownSuffixOf(unit).text;
}

double toShown(double stored, Unit unit) {
    return stored / shownSuffixOf(unit).scale;
}

double fromShown(double shown, Unit unit) {
    return shown * shownSuffixOf(unit).scale;
}

} // namespace rigsight
