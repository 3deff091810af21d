#pragma once

// The infrared pass, for sensors that light the scene themselves: depth cameras and lidars.

#include "core/render/passes/hit_buffer.h"

namespace rigsight {

/// The surface that returns the sensor's light at each pixel. Behind glass, it is the first opaque one.
struct InfraredSurfaces {
    Image<float> depth; ///< In metres, as in `HitBuffer`.
    /// The diffuse reflectance, from 0 to 1. Dyes are pale in the near infrared, so it is that of the
    /// brightest colour channel. It is 0 for a mirror that faces away, and for a miss.
    Image<float> reflectance;
    Image<float> facing;  ///< The cosine of the angle of incidence.
    Image<bool> isGlass;  ///< Whether the nearest surface is glass.
    Image<Vec3f> normals; ///< Of the nearest surface, in the optical frame. Empty unless asked for.
};

struct InfraredOptions {
    bool passesGlass = true;
    bool normals = false;
};

InfraredSurfaces renderInfrared(const Scene& scene, const View& view, const HitBuffer& hits,
                                const InfraredOptions& options);

/// Returns 255 for each pixel whose point, at `depth`, is hidden from `eye` by something other than glass.
/// `eye` is in the optical frame.
Image<uint8_t> renderShadows(const Scene& scene, const View& view, const Image<float>& depth,
                             const Vec3& eye);

} // namespace rigsight
