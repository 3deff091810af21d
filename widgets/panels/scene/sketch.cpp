#include "widgets/panels/scene/sketch.h"

namespace rigsight {

void Sketch::add(const Vec3& position, const Vec3& otherEnd, const Pen& pen, float left, float across) {
    ends_.emplace_back(position, otherEnd);
    vertices_.push_back({Vec3f::Zero(),
                         Vec3f::Zero(),
                         {pen.colour.redF(), pen.colour.greenF(), pen.colour.blueF(), pen.colour.alphaF()},
                         {left, across, pen.inFront ? 1.0F : 0.0F}});
}

std::vector<Sketch::Vertex> Sketch::verticesFrom(const Vec3& origin) const {
    std::vector<Vertex> vertices = vertices_;
    for (size_t i = 0; i < vertices.size(); ++i) {
        vertices[i].position = (ends_[i].first - origin).cast<float>();
        vertices[i].otherEnd = (ends_[i].second - origin).cast<float>();
    }
    return vertices;
}

void Sketch::line(const Vec3& from, const Vec3& to, const Pen& pen) {
    const float half = pen.width / 2 + 0.5F; // half a pixel extra for antialiasing
    for (const float side : {half, -half}) {
        add(from, to, pen, side, side);
        add(to, from, pen, -side, side);
        if (side > 0)
            add(from, to, pen, -half, -half);
        else
            add(to, from, pen, -half, half);
    }
}

void Sketch::path(std::span<const Vec3> points, const Pen& pen) {
    for (size_t i = 1; i < points.size(); ++i)
        line(points[i - 1], points[i], pen);
}

void Sketch::triangle(const Vec3& a, const Vec3& b, const Vec3& c, const Pen& pen) {
    for (const Vec3& corner : {a, b, c})
        add(corner, corner, pen, 0, 0);
}

void Sketch::box(const Pose& worldFromBox, const Bounds& bounds, const Pen& pen) {
    const auto corner = [&](unsigned number) -> Vec3 {
        return worldFromBox * bounds.corner(static_cast<Bounds::CornerType>(number));
    };
    for (unsigned from = 0; from < 8 && !bounds.isEmpty(); ++from)
        for (const unsigned axisBit : {1U, 2U, 4U})
            if ((from & axisBit) == 0)
                line(corner(from), corner(from | axisBit), pen);
}

void Sketch::axes(const Pose& worldFromFrame, double length, float width) {
    for (int axis = 0; axis < 3; ++axis)
        line(worldFromFrame.translation(), worldFromFrame * Vec3(Vec3::Unit(axis) * length),
             {colourOfAxis(axis), width, true});
}

QColor colourOfAxis(int axis) {
    return std::array{QColor(245, 65, 75), QColor(70, 205, 90), QColor(60, 130, 255)}.at(axis);
}

QColor faded(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

} // namespace rigsight
