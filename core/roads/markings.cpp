#include "core/roads/markings.h"

#include "core/base/units.h"
#include "core/roads/lettering.h"

#include <algorithm>

namespace rigsight {
namespace {

/// Returns as many bars as fit across `width`, centred.
Outlines barsAcross(double near, double far, double width, double bar, double gap) {
    const int count = std::max(1, static_cast<int>((width + gap) / (bar + gap) + 1e-6));
    Outlines bars(count);
    for (int i = 0; i < count; ++i) {
        const double middle = (i - (count - 1) / 2.0) * (bar + gap);
        bars[i] = rectangle({near, middle - bar / 2}, {far, middle + bar / 2});
    }
    return bars;
}

Outlines chequerOf(const Vec2& size) {
    const Eigen::Array2i counts = (size.array() / 0.02).round().cast<int>().max(1).min(200);
    const Vec2 square = size.array() / counts.cast<double>();
    Outlines squares;
    for (int row = 0; row < counts.x(); ++row)
        for (int column = row % 2; column < counts.y(); column += 2) {
            const Vec2 corner = square.cwiseProduct(Vec2(row, column)) - size / 2;
            squares.push_back(rectangle(corner, corner + square));
        }
    return squares;
}

} // namespace

const std::vector<std::string>& lineStyles() {
    static const std::vector<std::string> styles{
        "solid", "dashed", "missing", "double_solid", "double_dashed", "dashed_solid", "solid_dashed"};
    return styles;
}

Outlines paintOfLine(const Curve& curve, double offset, double from, double to, const std::string& style,
                     double phase) {
    constexpr double dash = 0.2;
    Outlines paint;
    const auto addStretch = [&](double aside, double start, double end) {
        Outline& polygon = paint.emplace_back(curve.line(aside - lineWidth / 2, start, end));
        std::ranges::reverse_copy(curve.line(aside + lineWidth / 2, start, end), std::back_inserter(polygon));
    };
    const auto addLine = [&](double aside, bool dashed) {
        if (!dashed)
            return addStretch(aside, from, to);
        for (auto i = static_cast<int>(std::floor((from + phase) / dash / 2)); i * 2 * dash - phase < to; ++i)
            if (const double start = i * 2 * dash - phase; start + dash > from)
                addStretch(aside, std::max(start, from), std::min(start + dash, to));
    };
    if (style.find('_') != std::string::npos) {
        addLine(offset + lineWidth, style == "double_dashed" || style == "dashed_solid");
        addLine(offset - lineWidth, style.ends_with("dashed"));
    } else if (style != "missing") {
        addLine(offset, style == "dashed");
    }
    return paint;
}

Outlines hatchingOf(const Outline& polygon) {
    constexpr double pitch = 0.1;
    constexpr double width = 0.035;
    const Vec2 across = Eigen::Rotation2Dd(-54 * degree) * Vec2::UnitX();
    const auto [low, high] =
        std::ranges::minmax(polygon, {}, [&](const Vec2& point) { return point.dot(across); });
    Outlines stripes;
    for (int i = 0; low.dot(across) + i * pitch < high.dot(across); ++i)
        stripes.push_back(
            sliceOf(polygon, across, low.dot(across) + i * pitch, low.dot(across) + i * pitch + width));
    return stripes;
}

Outlines paintOfMarking(const RoadClass& marking, const Vec2& size) {
    const std::string& kind = marking.kind;
    const Vec2 half = size / 2;
    const Outline whole = centredRectangle(size);
    Outlines cross{strokePolyline({-half, half}, lineWidth),
                   strokePolyline({{-half.x(), half.y()}, {half.x(), -half.y()}}, lineWidth)};
    for (Outline& stroke : cross)
        stroke =
            sliceOf(sliceOf(stroke, Vec2::UnitX(), -half.x(), half.x()), Vec2::UnitY(), -half.y(), half.y());
    if (kind == "stop_line")
        return {whole};
    if (kind == "give_way_line")
        return barsAcross(-half.x(), half.x(), size.y(), 0.08, 0.06);
    if (kind == "zebra_crossing")
        return barsAcross(-half.x(), half.x(), size.y() - 0.08, 0.04, 0.04);
    if (kind == "crossing_lines") {
        Outlines bars = barsAcross(-half.x(), -half.x() + lineWidth, size.y(), 0.04, 0.04);
        std::ranges::move(barsAcross(half.x() - lineWidth, half.x(), size.y(), 0.04, 0.04),
                          std::back_inserter(bars));
        return bars;
    }
    if (kind == "start_line")
        return chequerOf(size);
    if (kind == "parking_x")
        return cross;
    if (kind.ends_with("_arrow"))
        return {moved(
            Eigen::Affine2d(Eigen::Scaling(size.x(), kind == "left_arrow" ? size.y() : -size.y())),
            outlineOf(
                "-0.5 -0.5 0.2 -0.5 0.36 0.08 0.5 0.08 0.24 0.5 -0.02 0.08 0.16 0.08 0.08 -0.2 -0.5 -0.2"))};
    if (kind.starts_with("zone_")) {
        Outlines digits = moved(Eigen::Affine2d(Eigen::Rotation2Dd(-pi / 2)),
                                lettering(kind.substr(5, 2), {0, 0}, size.reverse(), 0.12));
        if (kind.ends_with("_end"))
            std::ranges::move(cross, std::back_inserter(digits));
        return digits;
    }
    Outlines stripes = hatchingOf(whole);
    Outline border = centredRectangle(size.array() - lineWidth);
    border.push_back(border.front());
    stripes.push_back(strokePolyline(border, lineWidth));
    return stripes;
}

} // namespace rigsight
