#pragma once

// What the files describe, as plain data. Entities refer to each other by index into the World's
// lists. Poses are those of the file: every joint at zero, and nothing overridden.

#include "core/base/diagnostic.h"
#include "core/world/material.h"
#include "core/world/settings.h"
#include "core/world/shape.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

namespace rigsight {

struct Element;

/// For an index that refers to nothing: no parent model, or the world instead of a link.
constexpr int none = -1;

using ClassId = uint16_t;

/// The Thermal plugin. Temperatures are in kelvin.
struct Heat {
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
    uint32_t visibilityFlags = 0xFFFFFFFF;
    std::optional<ClassId> label;
    std::optional<Heat> heat;
    SourceLocation where;
};

struct Collision {
    std::string name;
    Pose linkFromCollision = Pose::Identity();
    Shape shape;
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
    std::optional<Heat> heat;
    bool onStage = false; ///< Part of the bundled stage, not of the user's files.
    SourceLocation where;
};

struct Link {
    std::string name;
    std::string id; ///< `model::link`
    int model = none;
    Pose modelFromLink = Pose::Identity();
    std::vector<Visual> visuals;
    std::vector<Collision> collisions;
    std::optional<Inertial> inertial;
    SourceLocation where;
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
    SourceLocation where;

    bool moves() const { return type != Type::Fixed && type != Type::Other; }
};

struct Light {
    enum class Type { Directional, Point, Spot };

    std::string name;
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
};

struct Sensor {
    std::string name;
    std::string id;   ///< `model::link::sensor`
    std::string type; ///< As the file spells it.
    std::string kind; ///< The name of the kind that `type` stands for; empty when Rigsight knows none.
    int link = none;  ///< For a sensor on a joint, the joint's child; `none` only when that is missing.
    int joint = none;
    /// The frame that the sensor's `pose` setting is relative to.
    Pose linkFromMount = Pose::Identity();
    Settings settings;
    int repeats = 1; ///< How often the kind's repeated group occurs, such as a multicamera's cameras.
    std::shared_ptr<const Element> element;
    SourceLocation where;
};

struct Environment {
    Colour ambient = Colour::Constant(0.4F);
    Colour background = Colour::Constant(0.7F);
    bool sky = false;
    bool shadows = true;
    double temperature = 288.15; ///< Of the air, in kelvin.
};

struct World {
    std::string name;
    bool declared = false; ///< False when the file holds a model with no world around it.
    std::string target;    ///< The name of the target that the files seem to be written for.
    bool fromUrdf = false;
    Environment environment;
    std::vector<Model> models;
    std::vector<Link> links;
    std::vector<Joint> joints;
    std::vector<Light> lights;
    std::vector<Sensor> sensors;
    /// The tree of each xacro file, where one value can feed anything else.
    std::vector<std::shared_ptr<const Element>> expansions;

    /// The top-level model that `model` is, or is nested in.
    int outermost(int model) const;
    const Sensor* findSensor(std::string_view id) const;
    /// The sensor that a user means by its own name or by the end of its id. Throws Failure.
    const Sensor& sensorNamed(std::string_view sensorName, const std::string& file) const;
    /// The sensor's own name where no other shares it, else its id.
    const std::string& shortName(const Sensor& sensor) const;
};

} // namespace rigsight
