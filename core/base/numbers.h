#pragma once

// Numbers as files spell them. Nothing here depends on the locale.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

/// Accepts a leading `+`, exponents and `inf`; refuses `nan` and trailing characters.
std::optional<double> parseNumber(std::string_view text);
/// Numbers separated by white space.
std::optional<std::vector<double>> parseNumbers(std::string_view text);
/// `true`, `false`, `1` or `0`, in any letter case.
std::optional<bool> parseBool(std::string_view text);

/// Whether the text is numbers between white space, of which some are written like `0,5`.
bool hasDecimalComma(std::string_view text);

/// Why `text` is not `count` finite numbers, as the end of a sentence that starts with the text.
std::string whyNotNumbers(std::string_view text, size_t count);

/// Without trailing zeros. The default precision hides the rounding error of a few operations.
std::string formatNumber(double value, int significantDigits = 12);
/// The same for a list. From 1000 up a number gets more digits, so that a position on a map keeps its
/// decimals.
std::string formatNumbers(std::span<const double> values, int significantDigits = 12);

} // namespace rigsight
