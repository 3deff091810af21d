#pragma once

#include "core/base/geometry.h"

#include <optional>
#include <string>
#include <vector>

namespace rigsight {

/// What a ROS CameraInfo message says. The first pixel's centre is (0, 0).
struct Calibration {
    int width = 0;
    int height = 0;
    double fx = 0, fy = 0, cx = 0, cy = 0, skew = 0; ///< In pixels.
    std::string distortionModel = "plumb_bob";
    std::vector<double> distortion = std::vector<double>(5, 0.0);
    /// R and P, row by row, which say how the image is rectified. Empty for the identity, and for K.
    std::vector<double> rectification, projection;

    std::vector<double> cameraMatrix() const { return {fx, skew, cx, 0, fy, cy, 0, 0, 1}; }
    std::vector<double> rectificationMatrix() const;
    std::vector<double> projectionMatrix() const;

    Vec2 pixelOf(const Vec2& normalised) const {
        return {fx * normalised.x() + skew * normalised.y() + cx, fy * normalised.y() + cy};
    }
    Vec2 normalisedOf(const Vec2& pixel) const;
    /// Of the image's farthest corner from the axis, normalised.
    double cornerRadius() const;
    /// The same as `normalisedOf` for many positions.
    void normalise(std::span<const float> x, std::span<const float> y, float* across, float* down) const;

    bool operator==(const Calibration&) const = default;
};

/// Turns pixels into rays and back, in the optical frame. The first pixel's centre is (0, 0).
class Lens {
public:
    virtual ~Lens() = default;

    virtual const Calibration& calibration() const = 0;
    /// True when both give the same ray for every pixel.
    virtual bool sameAs(const Lens& other) const = 0;

    /// One direction for each pixel position, scaled so that distance along it is the depth that the
    /// lens reports. NaN where no light reaches the pixel.
    virtual void raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                             float* directionY, float* directionZ) const = 0;
    /// Empty where the lens cannot see; may lie outside the image.
    virtual std::optional<Vec2> project(const Vec3& pointInOptical) const = 0;
    /// The depth that the lens reports for a point; not positive behind it.
    double depthOf(const Vec3& pointInOptical) const {
        return measuresRange() ? pointInOptical.norm() : pointInOptical.z();
    }
    /// A lens of 180° or more gives the range for its depth, and any other the distance along its axis.
    virtual bool measuresRange() const { return false; }
    virtual bool keepsLinesStraight() const { return false; }

    int width() const { return calibration().width; }
    int height() const { return calibration().height; }
    /// `raysThrough` for one pixel.
    std::optional<Vec3> rayThrough(const Vec2& pixel) const;
};

/// From this far off the axis, in radians, a lens counts as 180° wide. SDF's default cutoff is 1.5707.
constexpr double halfSpaceAngle = 1.57;

} // namespace rigsight
