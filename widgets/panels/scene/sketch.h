#pragma once

#include "core/base/geometry.h"

#include <QColor>

namespace rigsight {

/// Lines and tinted faces to draw over the bodies, as one list of triangles in the world frame.
class Sketch {
public:
    struct Pen {
        QColor colour;
        float width = 1.2F;   ///< In logical pixels.
        bool inFront = false; ///< No body hides it.
    };
    /// As `mark.vert` takes it.
    struct Vertex {
        Vec3f position;
        Vec3f otherEnd;
        std::array<float, 4> colour;
        Vec3f style; ///< Pixels to the left on the way to the other end; the same from the start; 1 in front.

        bool operator==(const Vertex&) const = default;
    };

    void line(const Vec3& from, const Vec3& to, const Pen& pen);
    void path(std::span<const Vec3> points, const Pen& pen);
    void triangle(const Vec3& a, const Vec3& b, const Vec3& c, const Pen& pen);
    void box(const Pose& worldFromBox, const Bounds& bounds, const Pen& pen);
    /// X red, Y green and Z blue.
    void axes(const Pose& worldFromFrame, double length, float width);

    /// Measured from `origin`, since a float cannot hold a place on a map.
    std::vector<Vertex> verticesFrom(const Vec3& origin) const;

private:
    void add(const Vec3& position, const Vec3& otherEnd, const Pen& pen, float left, float across);

    std::vector<Vertex> vertices_;            ///< Without their positions.
    std::vector<std::pair<Vec3, Vec3>> ends_; ///< The position and the other end of each, in the world.
};

QColor colourOfAxis(int axis);
QColor faded(QColor colour, float opacity);

} // namespace rigsight
