#pragma once

// Models, links, joints and frames as plain data. Poses are those of the file, with every joint at zero. An
// `element` is the entity's XML, and `tree` is the index in `World::trees` of the tree that holds it.

#include "core/base/diagnostic.h"
#include "core/model/indices.h"
#include "core/model/material.h"
#include "core/model/shape.h"

#include "core/base/geometry.h"
#include <limits>
#include <memory>
#include <optional>

namespace rigsight {

struct Actor;
struct Element;

/// The settings of Gazebo's Thermal plugin. Temperatures are in kelvin.
struct Temperature {
    /// The uniform temperature, or that of black in the heat signature.
    double temperature = 0;
    /// The heat signature's image file; empty for a uniform temperature.
    std::string signature;
    double hottest = 0; ///< The temperature of white in the heat signature.
};

struct Visual {
    std::string name;
    Pose linkFromVisual = Pose::Identity();
    Shape shape;
    std::optional<Material> material; ///< When unset, a mesh keeps its own materials.
    /// A specular level and a roughness that replace those of the material, or of the mesh's own materials.
    std::optional<std::pair<float, float>> gloss;
    Colour tint = Colour::Ones(); ///< A factor on its diffuse colours, in linear RGB.
    float transparency = 0;
    bool castsShadows = true;

    /// A shadow catcher: colour images show the backdrop in its place, with the shadows that fall on the
    /// visual.
    bool isShadowCatcher = false;
    /// The visual is not drawn, but gives its label to the surface that it lies on.
    bool isPaint = false;
    uint32_t visibilityFlags = 0xFFFFFFFF;
    float laserRetro = 0; ///< The intensity of a lidar's return.
    /// Thermal emissivity, from 0 to 1: the fraction of its radiation that is emitted rather than reflected.
    float emissivity = 1;
    std::optional<ClassId> label;
    std::optional<Temperature> heat;
    SourceLocation where;
    std::shared_ptr<const Element> element; ///< The visual's XML, in its link's tree.
};

struct Collision {
    std::string name;
    Pose linkFromCollision = Pose::Identity();
    Shape shape;
    float laserRetro = 0;
};

struct Inertial {
    Pose linkFromInertial = Pose::Identity();
    double mass = 1;                                       ///< In kilograms.
    Eigen::Matrix3d inertia = Eigen::Matrix3d::Identity(); ///< In kg m², in the inertial frame.
};

struct Model {
    std::string name;
    /// The scoped name, `outer::inner`. Ids are unique and stay the same when the files are reloaded.
    std::string id;
    /// The enclosing model, which comes earlier in the list; `none` at the top level.
    int parent = none;
    Pose worldFromModel = Pose::Identity();
    std::optional<ClassId> label;
    std::optional<Temperature> heat;
    bool onStage = false;               ///< Part of the bundled stage, not of the user's files.
    std::shared_ptr<const Actor> actor; ///< Null unless the model is an `<actor>`.
    SourceLocation where;
    std::shared_ptr<const Element> element; ///< Null on the stage.
    int tree = none;
};

struct Link {
    std::string name;
    std::string id; ///< `model::link`
    int model = none;
    Pose modelFromLink = Pose::Identity();
    std::vector<Visual> visuals;
    std::vector<Collision> collisions;
    std::optional<Inertial> inertial;
    /// The link that Gazebo merges this URDF link into, along fixed joints; `none` when Gazebo keeps the
    /// link.
    int lumpedInto = none;
    SourceLocation where;
    std::shared_ptr<const Element> element; ///< Null on the stage.
    int tree = none;
};

struct Joint {
    /// `Other` joints have several axes and stay at rest.
    enum class Type { Fixed, Revolute, Continuous, Prismatic, Other };

    std::string name;
    std::string id; ///< `model::joint`
    Type type = Type::Fixed;
    int model = none;
    int parent = none; ///< The index of the parent link; `none` for the world.
    int child = none;
    Pose childFromJoint = Pose::Identity();
    Vec3 axis = Vec3::UnitZ(); ///< A unit vector in the joint frame.
    /// Position limits, in radians or metres; infinite when there is no limit.
    double lower = -std::numeric_limits<double>::infinity();
    double upper = std::numeric_limits<double>::infinity();
    /// The joint that this one mimics, or `none`. The position is the leader's times `multiplier`, plus
    /// `offset`.
    int leader = none;
    double multiplier = 1;
    double offset = 0;
    SourceLocation where;
    std::shared_ptr<const Element> element;
    int tree = none;

    bool moves() const { return type != Type::Fixed && type != Type::Other; }
};

/// An SDF `<frame>`.
struct AttachedFrame {
    std::string name;
    std::string id; ///< `model::frame`
    int link = none;
    /// The parent is the link, or the world when `link` is `none`.
    Pose parentFromFrame = Pose::Identity();
};

} // namespace rigsight
