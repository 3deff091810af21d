#pragma once

// Planar curves parameterised by arc length, for road centre lines. Units are metres and radians.

#include "core/model/outline.h"

namespace rigsight {

/// A 2D pose on the ground, with the curvature there in 1/m. Offsets and turns are positive to the left.
struct Station {
    Vec2 point = Vec2::Zero();
    /// The angle from +X, in radians. It is not wrapped, so along a curve it accumulates whole turns.
    double heading = 0;
    double curvature = 0;

    Vec2 ahead() const { return {std::cos(heading), std::sin(heading)}; }
    Vec2 left() const { return {-std::sin(heading), std::cos(heading)}; }
    /// Returns the transform from the station's own frame, in which X is ahead, to its parent frame.
    Eigen::Affine2d frame() const { return Eigen::Translation2d(point) * Eigen::Rotation2Dd(heading); }
    /// Returns the station at offset `way` and relative heading `turn` in this station's frame.
    Station then(const Vec2& way, double turn = 0) const { return {frame() * way, heading + turn}; }
};

/// A chain of straights, arcs and Béziers with a continuous tangent, parameterised by arc length.
class Curve {
public:
    explicit Curve(Station start = {}) : end_(std::move(start)) {}

    Curve& straight(double length);
    Curve& arc(double radius, double turn);
    /// Appends a cubic Bézier. The control points are in the frame of `end()`, and `first` must lie straight
    /// ahead.
    Curve& bezier(const Vec2& first, const Vec2& second, const Vec2& last);

    double length() const { return length_; }
    const Station& end() const { return end_; }
    /// Returns the station at an arc length, which is clamped to the curve.
    Station at(double distance) const;
    /// Returns the smallest radius of curvature; infinite for a straight curve.
    double tightestRadius() const;

    /// Returns arc lengths, including `from` and `to`, between which the curve and its offset lines are
    /// straight to about 0.1 mm. The samples on an arc do not move when the arc's end moves.
    std::vector<double> stops(double from, double to) const;
    /// Returns the point `offset` to the left of the curve, but never beyond the centre of curvature.
    Vec2 beside(double distance, double offset) const;
    Outline line(double offset, double from, double to) const;
    Outline line(double offset) const { return line(offset, 0, length_); }

    /// Scales the curve about the origin.
    void scaleBy(double factor);

private:
    struct Piece {
        Station start; ///< For an arc, `start.curvature` is the arc's.
        double from, length;
        double sharpest = 0;
        std::array<Vec2, 3> controls{Vec2::Zero(), Vec2::Zero(), Vec2::Zero()};
        /// For a Bézier, at equal steps of its parameter: the distance, and the turn so far.
        std::vector<std::pair<double, double>> knots;

        Station at(double distance) const;
    };

    Curve& add(Piece piece);

    std::vector<Piece> pieces_;
    Station end_;
    double length_ = 0;
};

} // namespace rigsight
