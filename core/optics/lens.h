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
    virtual double depthOf(const Vec3& pointInOptical) const = 0;

    int width() const { return calibration().width; }
    int height() const { return calibration().height; }
    /// `raysThrough` for one pixel.
    std::optional<Vec3> rayThrough(const Vec2& pixel) const;
};

} // namespace rigsight
