#include "core/base/units.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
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

struct UnitSymbols {
    Unit unit;
    std::string_view stored, shown;
    double shownScale = 1;
};

constexpr std::array<UnitSymbols, 11> unitSymbols{{
    {Unit::None, "", ""},
    {Unit::Metre, "m", "m"},
    {Unit::Radian, "rad", "°", degree},
    {Unit::Kelvin, "K", "K"},
    {Unit::Hertz, "Hz", "Hz"},
    {Unit::Pixel, "px", "px"},
    {Unit::Millimetre, "m", "mm", 1e-3},
    {Unit::Micrometre, "m", "µm", 1e-6},
    {Unit::Second, "s", "s"},
    {Unit::Millisecond, "s", "ms", 1e-3},
    {Unit::Millikelvin, "K", "mK", 1e-3},
}};

const UnitSymbols& symbolsOf(Unit unit) {
    return *std::ranges::find(unitSymbols, unit, &UnitSymbols::unit);
}

} // namespace

std::string_view symbolOf(Unit unit) {
    return symbolsOf(unit).stored;
}

std::optional<double> parseQuantity(std::string_view text, Unit unit) {
    const std::string lower = toLower(trim(text));
    for (const Suffix& suffix : suffixes) {
        if (symbolOf(suffix.unit) != symbolOf(unit) || !lower.ends_with(suffix.text))
            continue;
        // A value in Unit::Millikelvin is a temperature difference, so it takes no offset.
        if (const auto value = parseNumber(lower.substr(0, lower.size() - suffix.text.size())))
            return *value * suffix.scale + (unit == Unit::Kelvin ? suffix.offset : 0);
    }
    return parseNumber(lower);
}

std::string_view shownSymbolOf(Unit unit) {
    return symbolsOf(unit).shown;
}

double toShown(double stored, Unit unit) {
    return stored / symbolsOf(unit).shownScale;
}

double fromShown(double shown, Unit unit) {
    return shown * symbolsOf(unit).shownScale;
}

} // namespace rigsight
