#include "core/roads/lettering.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace rigsight {
namespace {

Outline parabolasThrough(const Outline& points) {
    constexpr int steps = 8;
    Outline line{points.front()};
    for (size_t i = 2; i < points.size(); i += 2)
        for (int step = 1; step <= steps; ++step) {
            const double t = 1.0 * step / steps;
            line.emplace_back((1 - t) * (1 - t) * points[i - 2] + 2 * t * (1 - t) * points[i - 1] +
                              t * t * points[i]);
        }
    return line;
}

} // namespace

Outlines strokesOf(std::string_view strokes, double width) {
    Outlines all;
    for (const std::string_view stroke : split(strokes, '|')) {
        const bool curved = stroke.starts_with('~');
        const Outline points = outlineOf(stroke.substr(curved ? 1 : 0));
        if (curved)
            all.push_back(strokePolyline(parabolasThrough(points), width));
        for (size_t i = 0; i < points.size(); i += curved ? points.size() - 1 : 1) {
            all.push_back(disc(points[i], width / 2));
            if (!curved && i > 0)
                all.push_back(strokePolyline({points[i - 1], points[i]}, width));
        }
    }
    return all;
}

Outlines lettering(std::string_view text, const Vec2& centre, const Vec2& size, double weight) {
    // Each glyph is 5 units wide and 10 high.
    static const std::map<char, std::string_view> glyphs{
        {'0', "~2.5 10 5 10 5 7 5 5 5 3 5 0 2.5 0 0 0 0 3 0 5 0 7 0 10 2.5 10"},
        {'1', "0.8 7.8 3.4 10 3.4 0"},
        {'2', "~0.1 7.9 0.4 10 2.5 10 4.9 10 4.9 7.6 4.9 6.4 3.6 4.7 1.8 2.3 0 0|0 0 5 0"},
        {'3', "~0.2 8.4 0.7 10 2.5 10 4.7 10 4.7 7.7 4.7 5.4 2 5.4|~2 5.4 5 5.4 5 2.7 5 0 2.5 0 0.5 0 0 1.8"},
        {'4', "2.6 10 0 2.4 5 2.4|3.9 5.4 3.9 0"},
        {'5', "4.6 10 0.6 10 0.3 5.4|~0.3 5.4 1.2 6.3 2.5 6.3 5 6.3 5 3.2 5 0 2.5 0 0.5 0 0.1 1.7"},
        {'6', "~3.6 10 0 6 0 3 0 0 2.5 0 5 0 5 3 5 5.9 2.6 5.9 1.2 5.9 0.5 4.9"},
        {'7', "0 10 5 10 1.6 0"},
        {'8', "~2.5 5.5 0.3 5.5 0.3 7.8 0.3 10 2.5 10 4.7 10 4.7 7.8 4.7 5.5 2.5 5.5|~2.5 5.5 5 5.5 5 2.7 5 "
              "0 2.5 0 0 0 0 2.7 0 5.5 2.5 5.5"},
        {'9', "~1.4 0 5 4 5 7 5 10 2.5 10 0 10 0 7 0 4.1 2.4 4.1 3.8 4.1 4.5 5.1"},
        {'E', "5 10 0 10 0 0 5 0|0 5.2 4 5.2"},
        {'N', "0 0 0 10 5 0 5 10"},
        {'P', "0 0 0 10 2.2 10|~2.2 10 5 10 5 7.2 5 4.4 2.2 4.4|2.2 4.4 0 4.4"},
        {'S', "~4.7 9 3.8 10 2.5 10 0.2 10 0.2 7.6 0.2 5.8 2.5 5.2 5 4.5 5 2.5 5 0 2.5 0 0.9 0 0 1.2"},
        {'T', "0 10 5 10|2.5 10 2.5 0"},
        {'Z', "0 10 5 10 0 0 5 0"}};
    const double stroke = 10 * weight;
    const double pitch = 6.2 + stroke;
    const Vec2 span(pitch * static_cast<double>(text.size() - 1) + 5, 10);
    const Eigen::Affine2d placed = Eigen::Translation2d(centre) *
                                   Eigen::Scaling(Vec2(size.array() / (span.array() + stroke))) *
                                   Eigen::Translation2d(-span / 2);
    Outlines all;
    for (double x = 0; const char letter : text) {
        std::ranges::move(moved(placed * Eigen::Translation2d(x, 0),
                                strokesOf(glyphs.at(letter == 'O' ? '0' : letter), stroke)),
                          std::back_inserter(all));
        x += pitch;
    }
    return all;
}

} // namespace rigsight
