#pragma once

// The mapping from a ray's angle to its image radius in a radially symmetric lens, and its inverse.

#include <array>
#include <functional>
#include <vector>

namespace rigsight {

/// Gives the image radius of a ray from its angle to the optical axis, in radians. The radius is in focal
/// lengths, so the curve starts with a slope of 1.
using RadiusAt = std::function<double(double)>;

/// The angle, at most `limit`, up to which the radius keeps growing. Past it the image would fold over
/// itself.
double foldAngleOf(const RadiusAt& radiusAt, double limit);
/// Inverts the curve. Returns `limit` for a radius that is never reached. The curve must not fold before
/// `limit`.
double angleAtRadius(const RadiusAt& radiusAt, double radius, double limit);

/// A look-up table of a curve's inverse, accurate to about a millionth of a focal length.
class AngleTable {
public:
    /// Tabulates the angles from 0 to `limit` radians. The curve must not fold before `limit`.
    AngleTable(const RadiusAt& radiusAt, double limit);

    float largestRadius() const { return rows_.back().radius; }
    /// Returns the sine and cosine of the angle at `radius`, which is clamped to the table's range.
    std::array<float, 2> directionAt(float radius) const;

private:
    struct Row {
        float radius, sine, cosine;
    };

    /// Sampled more densely towards the limit, where a curve bends most.
    std::vector<Row> rows_;
    /// The row to start searching from, at equal steps of the radius.
    std::vector<int> firstRowOf_;
    float stepsPerRadius_;
};

} // namespace rigsight
