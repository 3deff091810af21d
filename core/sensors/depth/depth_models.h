#pragma once

// The error models of depth cameras. Each returns depth in metres, with NaN where there is no reading.

#include "core/render/passes/infrared_pass.h"
#include "core/sensors/noise/noise_fields.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// The reflectance of a pale matt surface, for which the models' figures are stated.
constexpr float paleReflectance = 0.7F;

/// What a model starts from.
struct DepthInput {
    const Capture& capture;
    const View& view;
    const Image<float>& exact; ///< The ideal depth: -inf where it is too near, and +inf where too far.
    InfraredSurfaces surfaces;
    NoiseKeys keys;

    /// Returns the parameter of that name below `camera/depth/`.
    float setting(const std::string& name) const {
        return static_cast<float>(capture.config.number("camera/depth/" + name));
    }
    float focalLength() const { return static_cast<float>(view.lens->calibration().fx); }
    /// Returns noise with the device's correlation lengths.
    Image<float> noise(std::string_view name) const {
        return correlatedNoise(exact.width(), exact.height(),
                               {setting("correlation_x"), setting("correlation_y")}, keys.of(name));
    }
    float exactAt(int x, int y) const {
        return exact.at(std::clamp(x, 0, exact.width() - 1), std::clamp(y, 0, exact.height() - 1));
    }
    /// Whether `beside` differs from a pixel's depth by more than its slope can explain within a few pixels.
    bool isAcrossEdge(size_t pixel, float beside) const {
        return std::abs(beside - exact[pixel]) * focalLength() * std::max(surfaces.facing[pixel], 0.02F) >
               6 * exact[pixel];
    }
    bool returnsNoLight(size_t pixel) const {
        return surfaces.isGlass[pixel] || surfaces.reflectance[pixel] < 0.03F;
    }
};

/// The light of a triangulating device, in units of its projector's dots on a white surface 1 m away.
struct InfraredLight {
    float projector, ambient;

    explicit InfraredLight(const DepthInput& input);
    /// Returns the standard deviation of a matching window's mean, where the ambient light gives that level.
    static float noiseAt(float ambientLevel) {
        return std::sqrt(1.44e-6F + 1e-4F * ambientLevel * ambientLevel);
    }
};

/// Imitates the errors of stereo and structured light, without matching any images.
Image<float> simulateDisparity(const DepthInput& input);

/// Renders both infrared images, adds them to `readings`, and matches them. The lens must be a pinhole.
Image<float> matchStereo(const DepthInput& input, std::vector<Reading>& readings);

/// Needs the surfaces' normals.
Image<float> simulateTimeOfFlight(const DepthInput& input);

/// The model that Nguyen, Izadi and Lovell (2012) fitted to the first Kinect. Needs the surfaces' normals.
Image<float> simulateKinect(const DepthInput& input);
float kinectDeviationAt(float metres);

} // namespace rigsight
