#include "core/analysis/figures.h"

#include "core/base/numbers.h"
#include "core/base/round_step.h"
#include "core/perception/visibility/visibility_map.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

struct ChartAxis {
    std::vector<double> ticks;
    bool logarithmic;

    ChartAxis(double low, double high, bool byPowers) : logarithmic(byPowers) {
        const double from = scaled(low);
        const double to = scaled(high) > from ? scaled(high) : from + 1;
        const double step = logarithmic ? 1 : roundStepFrom((to - from) / 6);
        const double first = std::floor(from / step + 1e-9);
        ticks.resize(static_cast<size_t>(std::max(1.0, std::ceil(to / step - 1e-9) - first)) + 1);
        for (double count = first; double& tick : ticks) {
            tick = logarithmic ? std::pow(10, count) : count * step;
            ++count;
        }
    }

    double scaled(double value) const { return logarithmic ? std::log10(value) : value; }
    double shareOf(double value) const {
        return (scaled(value) - scaled(ticks.front())) / (scaled(ticks.back()) - scaled(ticks.front()));
    }
};

constexpr double plotLeft = 48, plotBottom = 192, keyLine = 15;

/// There is room for five digits beside the plot.
std::string tickTextOf(double tick) {
    if (std::abs(tick) < 1e5)
        return formatNumber(tick, 6);
    return std::abs(tick) < 1e6 ? formatNumber(tick / 1e3, 4) + "k" : formatNumber(tick / 1e6, 4) + "M";
}

/// Returns the position of each series' name in the legend.
std::vector<Vec2> keyPlacesOf(const Chart& chart) {
    std::vector<Vec2> places;
    Vec2 next(plotLeft, plotBottom + 49);
    for (const Chart::Series& series : chart.series) {
        const double width = 7.2 * static_cast<double>(series.name.size());
        if (next.x() > plotLeft && next.x() + width > chartWidth)
            next = {plotLeft, next.y() + keyLine};
        places.push_back(next);
        next.x() += width + 12;
    }
    return places;
}

} // namespace

std::string plainTextOf(const std::vector<TextTable>& tables) {
    const auto widthOf = [](const std::string& text) {
        return static_cast<size_t>(
            std::ranges::count_if(text, [](uint8_t byte) { return (byte & 0xC0U) != 0x80U; }));
    };
    std::string text;
    for (TextTable table : tables) {
        if (table.rows.empty())
            continue;
        table.rows.insert(table.rows.begin(), table.heads);
        std::vector<size_t> widths(table.heads.size());
        for (const std::vector<std::string>& row : table.rows)
            for (size_t i = 0; i < row.size(); ++i)
                widths[i] = std::max(widths[i], widthOf(row[i]));
        text += (text.empty() ? "" : "\n") + table.title + (table.title.empty() ? "" : "\n");
        for (const std::vector<std::string>& row : table.rows) {
            for (size_t i = 0; i < row.size(); ++i)
                text +=
                    "  " + row[i] + std::string(i + 1 < row.size() ? widths[i] - widthOf(row[i]) : 0, ' ');
            text += '\n';
        }
    }
    return text;
}

std::string htmlOf(const TextTable& table) {
    const auto rowOf = [](const std::vector<std::string>& cells, const char* tag) {
        std::string row = "<tr>";
        for (const std::string& cell : cells)
            row += fmt::format("<{0}>{1}</{0}>", tag, escapeXml(cell));
        return row + "</tr>\n";
    };
    std::string html =
        fmt::format("<h3>{}</h3>\n<table>\n{}", escapeXml(table.title), rowOf(table.heads, "th"));
    for (const std::vector<std::string>& row : table.rows)
        html += rowOf(row, "td");
    return table.rows.empty() ? "" : html + "</table>\n";
}

std::string cellOf(double value, int decimals, std::string_view suffix) {
    const double scale = std::pow(10, decimals);
    return std::isnan(value)
               ? "–"
               : fmt::format("{:.{}f}{}", std::round(value * scale) / scale + 0.0, decimals, suffix);
}

std::string percentCellOf(double share) {
    return cellOf(share * 100, 1, "%");
}

int heightOf(const Chart& chart) {
    return static_cast<int>(chart.series.empty() ? plotBottom + 58 : keyPlacesOf(chart).back().y() + 9);
}

std::string svgOf(const Chart& chart, const std::string& ink) {
    const Eigen::AlignedBox2d plot(Vec2(plotLeft, 30), Vec2(chartWidth - 18, plotBottom));
    const auto isPlotted = [&](const Vec2& point) {
        return point.allFinite() && (!chart.logarithmic || point.minCoeff() > 0);
    };
    Eigen::AlignedBox2d data;
    for (const Chart::Series& series : chart.series)
        for (const Vec2& point : series.points)
            if (isPlotted(point))
                data.extend(point);
    data = data.isEmpty() ? Eigen::AlignedBox2d(Vec2(1, 1)) : data;
    const ChartAxis across(data.min().x(), data.max().x(), chart.logarithmic);
    const ChartAxis up(chart.logarithmic ? data.min().y() : 0, data.max().y(), chart.logarithmic);
    const auto xOf = [&](double value) {
        return std::lerp(plot.min().x(), plot.max().x(), across.shareOf(value));
    };
    const auto yOf = [&](double value) {
        return std::lerp(plot.max().y(), plot.min().y(), up.shareOf(value));
    };

    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="11">)",
        chartWidth, heightOf(chart));
    const auto write = [&](double x, double y, const std::string& text, const char* anchor,
                           const std::string& colour, const char* weight = "normal") {
        svg += fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}" font-weight="{}">{}</text>)", x, y,
            anchor, colour, weight, escapeXml(text));
    };
    const auto rule = [&](const std::string& path) {
        svg += fmt::format(R"(<path d="{}" stroke="{}" stroke-opacity="0.18"/>)", path, ink);
    };
    write(4, 16, chart.title, "start", ink, "bold");
    write(plot.center().x(), plot.max().y() + 30, chart.across, "middle", ink);
    for (const double tick : across.ticks) {
        rule(fmt::format("M{:.1f} {}V{}", xOf(tick), plot.min().y(), plot.max().y()));
        write(xOf(tick), plot.max().y() + 15, tickTextOf(tick), "middle", ink);
    }
    for (const double tick : up.ticks) {
        rule(fmt::format("M{} {:.1f}H{}", plot.min().x(), yOf(tick), plot.max().x()));
        write(plot.min().x() - 6, yOf(tick) + 4, tickTextOf(tick), "end", ink);
    }
    const std::vector<Vec2> keys = keyPlacesOf(chart);
    for (auto key = keys.begin(); const Chart::Series& series : chart.series) {
        const Rgb8 rgb = colourOfFrustum(series.colour);
        const std::string colour = fmt::format("#{:02x}{:02x}{:02x}", rgb.r, rgb.g, rgb.b);
        std::string points;
        for (const Vec2& point : series.points) {
            if (!isPlotted(point))
                continue;
            points += fmt::format("{:.1f},{:.1f} ", xOf(point.x()), yOf(point.y()));
            svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5" fill="{}"/>)", xOf(point.x()),
                               yOf(point.y()), colour);
        }
        svg += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", points,
                           colour);
        write(key->x(), key->y(), series.name, "start", colour, "bold");
        ++key;
    }
    return svg + "</svg>\n";
}

std::string htmlPageOf(const std::string& title, const std::string& body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>{0}</title>
<style>
body {{ font: 15px/1.4 system-ui, sans-serif; color: #22262c; background: #fff; max-width: 960px; margin: 2em auto; padding: 0 1em }}
h2 {{ margin-top: 1.8em; border-bottom: 2px solid #dde1e6 }}
table {{ border-collapse: collapse }} th, td {{ text-align: left; padding: 4px 18px 4px 0; border-bottom: 1px solid #dde1e6 }}
figure {{ display: inline-block; vertical-align: top; width: 440px; margin: 1em 20px 1em 0 }} figure.small {{ width: 215px }}
img, figure svg {{ width: 100%; height: auto }}
figure span {{ white-space: nowrap; margin-right: 1em }} i {{ display: inline-block; width: .8em; height: .8em; margin-right: .3em; border: 1px solid #888 }}
.pass, .fail {{ font-size: 1.2em; padding: .6em 1em; border-left: 6px solid #2c9a5b; background: #eaf6ef }} .fail {{ border-color: #d6453d; background: #fcedec }}
</style>
<h1>{0}</h1>
{1}</html>
)",
                       escapeXml(title), body);
}

} // namespace rigsight
