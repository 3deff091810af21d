#pragma once

// Camera calibration, and the Lens interface that every camera model implements. The optical frame has Z
// forward, X right and Y down.

#include "core/base/geometry.h"

#include <optional>
#include <string>
#include <vector>

namespace rigsight {

/// Camera intrinsics, as in a ROS CameraInfo message. The top-left pixel's centre is (0, 0).
struct Calibration {
    int width = 0;
    int height = 0;
    double fx = 0, fy = 0, cx = 0, cy = 0, skew = 0; ///< In pixels.
    std::string distortionModel = "plumb_bob";
    std::vector<double> distortion = std::vector<double>(5, 0.0);
    /// The rectification matrix R and the projection matrix P, row by row. An empty R means the identity, and
    /// an empty P means K with a column of zeros.
    std::vector<double> rectification, projection;

    std::vector<double> cameraMatrix() const { return {fx, skew, cx, 0, fy, cy, 0, 0, 1}; }
    std::vector<double> rectificationMatrix() const;
    std::vector<double> projectionMatrix() const;

    /// Converts normalised image coordinates to pixels. No distortion is applied.
    Vec2 pixelOf(const Vec2& normalised) const {
        return {fx * normalised.x() + skew * normalised.y() + cx, fy * normalised.y() + cy};
    }
    Vec2 normalisedOf(const Vec2& pixel) const;
    /// Returns the distance from the principal point to the farthest image corner, in normalised coordinates.
    double cornerRadius() const;
    /// Applies `normalisedOf` to many pixel positions, writing x to `across` and y to `down`.
    void normalise(std::span<const float> x, std::span<const float> y, float* across, float* down) const;

    bool operator==(const Calibration&) const = default;
};

/// Converts pixels to rays in the optical frame, and points to pixels. The top-left pixel's centre is (0, 0).
class Lens {
public:
    explicit Lens(Calibration calibration) : calibration_(std::move(calibration)) {}
    virtual ~Lens() = default;

    const Calibration& calibration() const { return calibration_; }
    /// True when both give the same ray for every pixel. By default it compares their types and calibrations.
    virtual bool sameAs(const Lens& other) const;

    /// Writes a ray direction for each pixel position, scaled so that the ray parameter is the depth that the
    /// lens reports. `directionZ` is NaN where no light reaches the pixel.
    virtual void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                             float* directionY, float* directionZ) const = 0;
    /// Returns the pixel position of a point, which may lie outside the image; nullopt where the lens cannot
    /// see.
    virtual std::optional<Vec2> project(const Vec3& pointInOptical) const = 0;
    /// Returns the depth that the lens reports for a point: its range if `measuresRange`, or else its Z,
    /// which is not positive behind the lens.
    double depthOf(const Vec3& pointInOptical) const {
        return measuresRange() ? pointInOptical.norm() : pointInOptical.z();
    }
    /// Whether depth is the range to a point, as for a lens of 180° or more, instead of the distance along
    /// the optical axis.
    virtual bool measuresRange() const { return false; }
    virtual bool keepsLinesStraight() const { return false; }

    int width() const { return calibration().width; }
    int height() const { return calibration().height; }
    /// Like `raysThrough`, for one pixel. Returns nullopt where no light reaches it.
    std::optional<Vec3> rayThrough(const Vec2& pixel) const;

protected:
    Calibration calibration_;
};

/// A lens that sees this far off its axis, in radians, counts as 180° wide. SDF's default cutoff is 1.5707.
constexpr double halfSpaceAngle = 1.57;

} // namespace rigsight
