// Results made ready for people, so that the terminal, the window and a report all show the same.
#pragma once

#include "core/base/geometry.h"

#include <string>
#include <vector>

namespace rigsight {

struct TextTable {
    std::string title;
    std::vector<std::string> heads;
    std::vector<std::vector<std::string>> rows;
};

/// In columns, for a terminal. Nothing for one with no rows.
std::string plainTextOf(const std::vector<TextTable>& tables);
std::string htmlOf(const TextTable& table);

/// With so many decimals and then `suffix`; a dash for NaN.
std::string cellOf(double value, int decimals, std::string_view suffix = "");
std::string percentCellOf(double share);

struct Chart {
    struct Series {
        std::string name;
        size_t colour; ///< For `colourOfFrustum`.
        std::vector<Vec2> points;
    };

    std::string title, across;
    std::vector<Series> series;
    bool logarithmic = false; ///< Along both axes.
};

constexpr int chartWidth = 440;
/// It grows with the lines of its key.
int heightOf(const Chart& chart);
/// On a clear ground, with its words in the colour `ink`.
std::string svgOf(const Chart& chart, const std::string& ink);

} // namespace rigsight
