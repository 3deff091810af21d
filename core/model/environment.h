#pragma once

// What surrounds the models: ambient light, fog, water, gravity and the place on Earth.

#include "core/base/geometry.h"
#include "core/model/material.h"

#include <optional>

namespace rigsight {

/// Fog or smoke that fills the world evenly.
struct Fog {
    enum class Type { None, Linear, Exponential, Squared };
    Type type = Type::None;
    Colour colour = Colour::Ones();
    /// The distances at which linear fog starts and becomes opaque, in metres.
    float start = 1, end = 100;
    float density = 1; ///< The density of exponential and squared fog, per metre.
    /// The fog's optical thickness in thermal infrared, relative to visible light.
    float thermalOpticalThickness = 0.1F;

    /// Returns the transmittance, from 0 to 1, over a distance in metres. `thickness` scales the optical
    /// thickness for another waveband.
    float transmittance(float metres, float thickness = 1) const;
};

/// A photo that fills each camera's image behind everything.
struct Backdrop {
    std::string photo; ///< The image file; empty for no backdrop.
    double aspect = 1; ///< The height over the width of the tallest image that it must fill.
    /// The size of the crop shown, as a fraction of the largest crop with that aspect.
    double crop = 1;
    /// The crop's position, from -1 to 1 across the margin left around it.
    Vec2 shift = Vec2::Zero();
    bool mirrored = false;
};

/// Water that fills the world below a horizontal surface.
struct Water {
    double surface = 0;    ///< The surface's Z in the world frame, in metres.
    double density = 1025; ///< In kg/m³.
    /// The attenuation coefficient of each colour channel, per metre.
    Colour attenuation{0.35F, 0.08F, 0.06F};
    Colour backscatter{0.01F, 0.12F, 0.2F}; ///< The colour of infinitely deep water.
};

/// Where the world's origin lies on WGS 84. With no heading, X is east and Y north.
struct Georeference {
    double latitude = 0, longitude = 0, heading = 0; ///< In radians.
    double elevation = 0;                            ///< In metres.

    bool operator==(const Georeference&) const = default;
};

struct Environment {
    Colour ambient = Colour::Constant(0.4F);
    Colour background = Colour::Constant(0.7F);
    bool sky = false;
    bool shadows = true;
    double temperature = 288.15; ///< The air temperature, in kelvin.
    /// Whether the world asks Gazebo Sim for its older render engine, Ogre 1.
    bool ogre1 = false;
    Fog fog;
    Backdrop backdrop;
    /// The range of contact shadows: surfaces darken within this many metres of other objects.
    float contactShadowRange = 0;
    Vec3 gravity{0, 0, -9.8};                               ///< In m/s².
    Vec3 magneticField{5.5645e-6, 22.8758e-6, -42.3884e-6}; ///< In teslas.
    Georeference georeference;
    std::optional<Water> water;

    /// Returns the linear colour of the background or the sky along a direction in the world frame.
    Colour backgroundTowards(const Vec3f& direction) const {
        if (!sky)
            return background;
        const float fromZenith = 1 - std::max(0.0F, direction.z()) / direction.norm();
        const float haze = fromZenith * fromZenith * fromZenith * fromZenith;
        return Colour(0.13F, 0.30F, 0.68F) * (1 - haze) + Colour(0.66F, 0.78F, 0.90F) * haze;
    }
};

} // namespace rigsight
