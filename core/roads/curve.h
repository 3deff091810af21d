#pragma once

#include "core/model/outline.h"

namespace rigsight {

/// A place on the ground and a way along it. Offsets and turns are positive to the left.
struct Station {
    Vec2 point = Vec2::Zero();
    double heading = 0; ///< From +X, in radians. Along a curve it counts whole turns.
    double curvature = 0;

    Vec2 ahead() const { return {std::cos(heading), std::sin(heading)}; }
    Vec2 left() const { return {-std::sin(heading), std::cos(heading)}; }
    /// From its own frame, in which X is ahead.
    Eigen::Affine2d frame() const { return Eigen::Translation2d(point) * Eigen::Rotation2Dd(heading); }
    /// One that is given in that frame.
    Station then(const Vec2& way, double turn = 0) const { return {frame() * way, heading + turn}; }
};

/// Straights, arcs and Béziers that join without a kink, by the distance along them.
class Curve {
public:
    explicit Curve(Station start = {}) : end_(std::move(start)) {}

    Curve& straight(double length);
    Curve& arc(double radius, double turn);
    /// The points are in the frame of the end so far, and `first` lies straight ahead.
    Curve& bezier(const Vec2& first, const Vec2& second, const Vec2& last);

    double length() const { return length_; }
    const Station& end() const { return end_; }
    /// Before the start and past the end, it holds still.
    Station at(double distance) const;
    /// The smallest anywhere; infinite for a straight one.
    double tightestRadius() const;

    /// Distances, with both ends, between which it and the lines beside it are straight to about 0.1 mm.
    /// Those on an arc stay as they are when its end moves.
    std::vector<double> stops(double from, double to) const;
    /// Never beyond the middle of a bend.
    Vec2 beside(double distance, double offset) const;
    Outline line(double offset, double from, double to) const;
    Outline line(double offset) const { return line(offset, 0, length_); }

    /// About the origin.
    void scaleBy(double factor);

private:
    struct Piece {
        Station start; ///< Its curvature is an arc's.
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
