#pragma once

// Additive Gaussian noise for images and range scans.

#include "core/base/image.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

/// Independent noise for each value of an image. It depends on the key and the pixel alone.
struct GaussianNoise {
    float mean;
    float deviation;
    uint64_t key;
    // This flag and `power` reproduce faults in Gazebo's image noise.
    bool sameInAllChannels = false;
    float power = 1; ///< The exponent to which each draw is raised, keeping its sign.

    /// Returns the sensor's noise for its output `stream`. Empty when there is none or it is switched off.
    static std::optional<GaussianNoise> of(const Capture& capture, std::string_view stream,
                                           const std::string& holder = "camera");

    /// For integer images, the mean and deviation are fractions of the full scale.
    void addTo(Image<Rgb8>& image) const;
    void addTo(Image<uint8_t>& image) const;
    void addTo(Image<uint16_t>& image) const;
    /// The mean and deviation are in the image's unit. Infinite values are unchanged.
    void addTo(Image<float>& image) const;
};

} // namespace rigsight
