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
    float start = 1, end = 100; ///< Of linear fog, in metres.
    float density = 1;          ///< Of the others, for each metre.
    float heatShare = 0.1F;     ///< How thick it is to heat, where 1 is as thick as to light.

    /// The share that gets through so many metres, of something to which it is `thickness` times as thick.
    float clearnessOver(float metres, float thickness = 1) const;
};

/// A photo that fills each camera's image behind everything.
struct Backdrop {
    std::string photo;         ///< Empty for none.
    double aspect = 1;         ///< The height over the width of the tallest image that it must fill.
    double crop = 1;           ///< The share of the largest such part of it that is shown.
    Vec2 shift = Vec2::Zero(); ///< From -1 to 1 across the room that this leaves.
    bool mirrored = false;
};

/// It fills the world below a level.
struct Water {
    double surface = 0;                      ///< The Z of that level.
    double density = 1025;                   ///< In kg/m³.
    Colour attenuation{0.35F, 0.08F, 0.06F}; ///< Light falls to 1/e over one over so many metres.
    Colour backscatter{0.01F, 0.12F, 0.2F};  ///< The colour of endless water.
};

/// Where the world's origin lies on WGS 84. With no heading, X is east and Y north.
struct Georeference {
    double latitude = 0, longitude = 0, heading = 0; ///< In radians.
    double elevation = 0;
};

struct Environment {
    Colour ambient = Colour::Constant(0.4F);
    Colour background = Colour::Constant(0.7F);
    bool sky = false;
    bool shadows = true;
    double temperature = 288.15; ///< Of the air, in kelvin.
    bool ogre1 = false;          ///< The world asks Gazebo Sim for its older engine.
    Fog fog;
    Backdrop backdrop;
    float contactReach = 0;   ///< Surfaces darken within so many metres of other things.
    Vec3 gravity{0, 0, -9.8}; ///< In m/s².
    Vec3 magneticField{5.5645e-6, 22.8758e-6, -42.3884e-6}; ///< In teslas.
    Georeference georeference;
    std::optional<Water> water;
};

} // namespace rigsight
