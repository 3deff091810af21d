#pragma once

// Models, links, joints and frames as plain data. Poses are those of the file, with every joint at zero.

#include "core/base/diagnostic.h"
#include "core/model/indices.h"
#include "core/model/material.h"
#include "core/model/motion.h"
#include "core/model/shape.h"

#include <limits>
#include <memory>
#include <optional>

namespace rigsight {

struct Element;

/// The Thermal plugin. Temperatures are in kelvin.
struct Temperature {
    double temperature = 0; ///< Of the whole surface, or of a signature's black.
    std::string signature;  ///< An image file; empty for one even temperature.
    double hottest = 0;     ///< Of a signature's white.
};

struct Visual {
    std::string name;
    Pose linkFromVisual = Pose::Identity();
    Shape shape;
    std::optional<Material> material; ///< Empty keeps a mesh's own materials.
    float transparency = 0;
    bool castsShadows = true;

    bool showsBackdrop = false; ///< In colour it is only the shadows that fall on the backdrop.
    bool isPaint = false;       ///< It is never seen, but gives its label to the surface that it lies on.
    uint32_t visibilityFlags = 0xFFFFFFFF;
    float laserRetro = 0; ///< The intensity of a lidar's return.
    float emissivity = 1; ///< The share of its heat that is its own; the rest is reflected.
    std::optional<ClassId> label;
    std::optional<Temperature> heat;
    SourceLocation where;
    std::shared_ptr<const Element> element; ///< In its link's tree.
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
    std::string id;    ///< The scoped name, `outer::inner`. Ids are unique and survive a re-read.
    int parent = none; ///< Comes earlier in the list.
    Pose worldFromModel = Pose::Identity();
    std::optional<ClassId> label;
    std::optional<Temperature> heat;
    bool onStage = false; ///< Part of the bundled stage, not of the user's files.
    bool isActor = false;
    Keyframes<Pose> script; ///< An actor's, relative to the model's own pose.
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
    /// The link that Gazebo merges this URDF link into, along fixed joints; `none` when it keeps it.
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
    int parent = none; ///< A link, or the world.
    int child = none;
    Pose childFromJoint = Pose::Identity();
    Vec3 axis = Vec3::UnitZ(); ///< A unit vector in the joint frame.
    double lower = -std::numeric_limits<double>::infinity();
    double upper = std::numeric_limits<double>::infinity();
    /// The joint that this one mimics: its position is the leader's times `multiplier`, plus `offset`.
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
    Pose parentFromFrame = Pose::Identity(); ///< The parent is the link, or the world.
};

} // namespace rigsight
