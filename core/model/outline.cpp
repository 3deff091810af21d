#include "core/model/outline.h"

#include "core/base/numbers.h"
#include "core/base/units.h"

#include <algorithm>

namespace rigsight {
namespace {

/// Returns the signed area of the triangle between the first corner and the edge that ends at `corner`.
double fanAreaOf(const Outline& polygon, size_t corner) {
    const Vec2 first = polygon[corner - 1] - polygon[0];
    const Vec2 second = polygon[corner] - polygon[0];
    return (first.x() * second.y() - first.y() * second.x()) / 2;
}

} // namespace

Outline outlineOf(std::string_view numbers) {
    const std::vector<double> values = parseNumbers(numbers).value();
    Outline outline(values.size() / 2);
    for (size_t i = 0; i < outline.size(); ++i)
        outline[i] = {values[2 * i], values[2 * i + 1]};
    return outline;
}

Outline rectangle(const Vec2& low, const Vec2& high) {
    return {low, {high.x(), low.y()}, high, {low.x(), high.y()}};
}

Outline centredRectangle(const Vec2& size) {
    return rectangle(-size / 2, size / 2);
}

Outline disc(const Vec2& centre, double radius) {
    constexpr int corners = 48;
    Outline outline(corners);
    for (int i = 0; i < corners; ++i)
        outline[i] = centre + Eigen::Rotation2Dd(2 * pi * i / corners) * Vec2(radius, 0);
    return outline;
}

Outline strokePolyline(const Outline& line, double width) {
    const size_t last = line.size() - 1;
    const bool ring = line.front() == line.back();
    const auto leftOf = [&](size_t from) -> Vec2 { return (line[from + 1] - line[from]).unitOrthogonal(); };
    Outline outline(2 * line.size());
    for (size_t i = 0; i <= last; ++i) {
        const Vec2 before = i > 0 ? leftOf(i - 1) : leftOf(ring ? last - 1 : 0);
        const Vec2 after = i < last ? leftOf(i) : leftOf(ring ? 0 : last - 1);
        const Vec2 mitre = (before + after) / std::max(1 + before.dot(after), 0.25) * width / 2;
        outline[i] = line[i] - mitre;
        outline[2 * last + 1 - i] = line[i] + mitre;
    }
    return outline;
}

Outline moved(const Eigen::Affine2d& transform, Outline outline) {
    for (Vec2& point : outline)
        point = transform * point;
    return outline;
}

Outlines moved(const Eigen::Affine2d& transform, Outlines outlines) {
    for (Outline& outline : outlines)
        outline = moved(transform, std::move(outline));
    return outlines;
}

Outline cutAt(const Outline& polygon, const Vec2& normal, double limit) {
    Outline kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const Vec2& from = polygon[i];
        const Vec2& to = polygon[(i + 1) % polygon.size()];
        const double here = normal.dot(from) - limit;
        const double there = normal.dot(to) - limit;
        if (here <= 0)
            kept.push_back(from);
        if (here * there < 0)
            kept.emplace_back(from + (to - from) * here / (here - there));
    }
    return kept;
}

Outline sliceOf(const Outline& polygon, const Vec2& normal, double low, double high) {
    return cutAt(cutAt(polygon, normal, high), -normal, -low);
}

double areaOf(const Outline& polygon) {
    double area = 0;
    for (size_t i = 2; i < polygon.size(); ++i)
        area += fanAreaOf(polygon, i);
    return area;
}

Vec2 centroidOf(const Outline& polygon) {
    Vec2 moment = Vec2::Zero();
    for (size_t i = 2; i < polygon.size(); ++i)
        moment += (polygon[0] + polygon[i - 1] + polygon[i]) / 3 * fanAreaOf(polygon, i);
    return moment / areaOf(polygon);
}

Eigen::AlignedBox2d boundsOf(const Outline& outline) {
    Eigen::AlignedBox2d bounds;
    for (const Vec2& point : outline)
        bounds.extend(point);
    return bounds;
}

} // namespace rigsight
