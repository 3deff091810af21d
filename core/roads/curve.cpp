#include "core/roads/curve.h"

#include "core/base/units.h"
#include <algorithm>

namespace rigsight {
namespace {

constexpr int knotCount = 64;

/// A Bézier from the origin.
struct Cubic {
    const std::array<Vec2, 3>& p;

    Vec2 point(double t) const { return 3 * t * (1 - t) * ((1 - t) * p[0] + t * p[1]) + t * t * t * p[2]; }
    Vec2 velocity(double t) const {
        return 3 * ((1 - t) * (1 - t) * p[0] + 2 * t * (1 - t) * (p[1] - p[0]) + t * t * (p[2] - p[1]));
    }
    double curvature(double t) const {
        const Vec2 way = velocity(t);
        const Vec2 change = 6 * ((1 - t) * (p[1] - 2 * p[0]) + t * (p[2] - 2 * p[1] + p[0]));
        return (way.x() * change.y() - way.y() * change.x()) / std::pow(way.norm(), 3);
    }
    /// Returns the heading at `t`, unwrapped to be nearest to `turn`.
    double turnNear(double t, double turn) const {
        return turn + std::remainder(std::atan2(velocity(t).y(), velocity(t).x()) - turn, 2 * pi);
    }
    /// Returns the arc length, by three-point Gauss-Legendre quadrature.
    double lengthOver(double from, double to) const {
        const double middle = (from + to) / 2;
        const double aside = (to - from) / 2 * std::sqrt(0.6);
        return (8 * velocity(middle).norm() +
                5 * (velocity(middle - aside).norm() + velocity(middle + aside).norm())) *
               (to - from) / 18;
    }
};

} // namespace

Station Curve::Piece::at(double distance) const {
    if (knots.empty()) {
        const double turn = distance * start.curvature;
        Station station = start.then(
            start.curvature == 0
                ? Vec2(distance, 0)
                : Vec2(Vec2(std::sin(turn), 2 * std::pow(std::sin(turn / 2), 2)) / start.curvature),
            turn);
        station.curvature = start.curvature;
        return station;
    }
    const Cubic cubic{controls};
    const auto knot = std::prev(std::ranges::upper_bound(knots.begin() + 1, knots.end() - 1, distance, {},
                                                         &std::pair<double, double>::first));
    const double known = static_cast<double>(knot - knots.begin()) / knotCount;
    double t = known + (distance - knot->first) / (std::next(knot)->first - knot->first) / knotCount;
    for (int step = 0; step < 3; ++step)
        t -= (knot->first + cubic.lengthOver(known, t) - distance) / cubic.velocity(t).norm();
    Station station = start.then(cubic.point(t), cubic.turnNear(t, knot->second));
    station.curvature = cubic.curvature(t);
    return station;
}

Curve& Curve::add(Piece piece) {
    end_ = piece.at(piece.length);
    length_ += piece.length;
    pieces_.push_back(std::move(piece));
    return *this;
}

Curve& Curve::straight(double length) {
    return add({{end_.point, end_.heading}, length_, length});
}

Curve& Curve::arc(double radius, double turn) {
    return add({{end_.point, end_.heading, std::copysign(1 / radius, turn)},
                length_,
                radius * std::abs(turn),
                1 / radius});
}

Curve& Curve::bezier(const Vec2& first, const Vec2& second, const Vec2& last) {
    Piece piece{
        .start = end_, .from = length_, .length = 0, .controls = {first, second, last}, .knots = {{0, 0}}};
    const Cubic cubic{piece.controls};
    piece.sharpest = std::abs(cubic.curvature(0));
    for (int knot = 1; knot <= knotCount; ++knot) {
        const double t = 1.0 * knot / knotCount;
        const double step = cubic.lengthOver(t - 1.0 / knotCount, t);
        const double turn = cubic.turnNear(t, piece.knots.back().second);
        // At a cusp the heading reverses between two knots that both have no curvature, so the turn over the
        // step counts too. The curvature is NaN where the velocity is zero.
        const double here = std::abs(cubic.curvature(t));
        piece.sharpest = std::max({piece.sharpest, std::isnan(here) ? INFINITY : here,
                                   std::abs(turn - piece.knots.back().second) / step});
        piece.length += step;
        piece.knots.emplace_back(piece.length, turn);
    }
    return add(std::move(piece));
}

Station Curve::at(double distance) const {
    if (distance >= length_)
        return end_;
    const auto piece =
        std::prev(std::ranges::upper_bound(pieces_, std::max(distance, 0.0), {}, &Piece::from));
    return piece->at(std::max(distance - piece->from, 0.0));
}

double Curve::tightestRadius() const {
    return pieces_.empty() ? INFINITY : 1 / std::ranges::max(pieces_, {}, &Piece::sharpest).sharpest;
}

std::vector<double> Curve::stops(double from, double to) const {
    constexpr double sag = 5e-5;
    constexpr double apart = 1e-6;
    std::vector<double> all{from};
    for (const Piece& piece : pieces_) {
        const double step = std::min(piece.length, std::sqrt(8 * sag / piece.sharpest));
        const double end = std::min(to, piece.from + piece.length) - apart;
        for (auto i = static_cast<int64_t>(std::max(0.0, (from - piece.from) / step));
             piece.from + static_cast<double>(i) * step < end; ++i)
            if (const double stop = piece.from + static_cast<double>(i) * step; stop > all.back() + apart)
                all.push_back(stop);
    }
    all.push_back(to);
    return all;
}

Vec2 Curve::beside(double distance, double offset) const {
    const Station station = at(distance);
    return station.point + station.left() * offset / std::max(1.0, offset * station.curvature);
}

Outline Curve::line(double offset, double from, double to) const {
    const std::vector<double> distances = stops(from, to);
    Outline points(distances.size());
    std::ranges::transform(distances, points.begin(),
                           [&](double distance) { return beside(distance, offset); });
    return points;
}

void Curve::scaleBy(double factor) {
    const auto scale = [factor](Station& station) {
        station.point *= factor;
        station.curvature /= factor;
    };
    scale(end_);
    length_ *= factor;
    for (Piece& piece : pieces_) {
        scale(piece.start);
        piece.from *= factor;
        piece.length *= factor;
        piece.sharpest /= factor;
        for (Vec2& control : piece.controls)
            control *= factor;
        for (auto& knot : piece.knots)
            knot.first *= factor;
    }
}

} // namespace rigsight
