#pragma once

#include <array>
#include <functional>
#include <vector>

namespace rigsight {

/// How far from the image's centre a ray lands, by its angle from the axis in radians. The radius is in focal
/// lengths, so it starts with a slope of 1.
using RadiusAt = std::function<double(double)>;

/// The angle, at most `limit`, up to which the radius keeps growing. Past it the image would fold over
/// itself.
double foldAngleOf(const RadiusAt& radiusAt, double limit);
/// `limit` for a radius that is never reached; the curve must not fold before that.
double angleAtRadius(const RadiusAt& radiusAt, double radius, double limit);

/// A curve's inverse as a table, which is exact to about a millionth of a focal length.
class AngleTable {
public:
    /// For the angles from 0 to `limit`, before any fold.
    AngleTable(const RadiusAt& radiusAt, double limit);

    float largestRadius() const { return rows_.back().radius; }
    /// The sine and cosine of the angle; those of the table's ends for a radius outside it.
    std::array<float, 2> directionAt(float radius) const;

private:
    struct Row {
        float radius, sine, cosine;
    };

    std::vector<Row> rows_;       ///< Closer together towards the limit, where a curve bends most.
    std::vector<int> firstRowOf_; ///< At equal steps of the radius.
    float stepsPerRadius_;
};

} // namespace rigsight
