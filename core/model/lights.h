#pragma once

// Lights and projectors as plain data. Lengths are in metres and angles in radians.

#include "core/base/diagnostic.h"
#include "core/base/geometry.h"
#include "core/model/indices.h"
#include "core/model/material.h"

#include <memory>

namespace rigsight {

struct Element;

struct Light {
    enum class Type { Directional, Point, Spot };

    std::string name;
    std::string id; ///< Its name, after its link's id if it has one. Empty for one that Rigsight supplies.
    Type type = Type::Point;
    int link = none;
    Pose parentFromLight = Pose::Identity(); ///< The parent is the link, or the world.
    Vec3 direction = -Vec3::UnitZ();         ///< Where it shines, in its own frame.
    Colour diffuse = Colour::Ones();         ///< With the intensity multiplied in.
    Colour specular = Colour::Constant(0.1F);
    bool castsShadows = false;
    /// Brightness at distance d is 1 / (constant + linear d + quadratic d²), out to `range`.
    float range = 10, constant = 1, linear = 1, quadratic = 0;
    float innerAngle = 0, outerAngle = 0, falloff = 0; ///< Whole cone angles, in radians.
    SourceLocation where;
    std::shared_ptr<const Element> element; ///< Null unless it is written in a model or a world itself.
    int tree = none;
};

/// Throws an image along its +X, or in Gazebo Classic its -Z.
struct Projector {
    int link = none;
    Pose linkFromProjector = Pose::Identity();
    std::string texture;
    double fov = 0.785; ///< Across, or in Gazebo Classic from top to bottom.
    float near = 0.1F, far = 10;
    uint32_t visibilityFlags = 0xFFFFFFFF;
    SourceLocation where;
};

} // namespace rigsight
