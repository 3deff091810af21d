#pragma once

// What the files describe, as plain data. Entities refer to each other by index into the World's
// lists. Poses are those of the file: every joint at zero, and nothing overridden.

#include "core/base/diagnostic.h"
#include "core/source/reference.h"
#include "core/source/xacro/xacro_needs.h"
#include "core/world/material.h"
#include "core/world/motion.h"
#include "core/world/settings.h"
#include "core/world/shape.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

namespace rigsight {

struct Element;
class Recipe;
struct Road;

/// For an index that refers to nothing: no parent model, or the world instead of a link.
constexpr int none = -1;

using ClassId = uint16_t;

/// The XML of the opened file, or of one inclusion of a model. Each entity's `tree` holds its `element`.
struct Tree {
    std::shared_ptr<const Element> root;    ///< For an inclusion, the `<model>` with its overrides.
    std::shared_ptr<const Element> include; ///< In the parent tree; null for a file that was opened.
    int parent = none;
    int model = none; ///< The one that an inclusion makes, or is merged into.
    bool merged = false;
    bool urdf = false;

    /// One copy of a population's model. Its `include` is in no file.
    bool isClone() const;
};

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

    bool showsBackdrop = false; ///< In colour it is only the shadows that fall on the backdrop.
    bool isPaint = false;       ///< It is never seen, but gives its label to the surface that it lies on.
    uint32_t visibilityFlags = 0xFFFFFFFF;
    float laserRetro = 0; ///< The intensity of a lidar's return.
    float emissivity = 1; ///< The share of its heat that is its own; the rest is reflected.
    std::optional<ClassId> label;
    std::optional<Heat> heat;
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
    std::optional<Heat> heat;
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

/// Throws a picture along its +X, or in Gazebo Classic its -Z.
struct Projector {
    int link = none;
    Pose linkFromProjector = Pose::Identity();
    std::string texture;
    double fov = 0.785; ///< Across, or in Gazebo Classic from top to bottom.
    float near = 0.1F, far = 10;
    uint32_t visibilityFlags = 0xFFFFFFFF;
    SourceLocation where;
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
    std::shared_ptr<const Element> element; ///< In today's spelling.
    std::shared_ptr<const Element> written; ///< The same, unless the file has the pre-1.0 syntax.
    SourceLocation where;
    int tree = none;

    /// Gazebo Classic's `ray` and `sonar` ask the physics engine; every other sensor renders.
    bool seesCollisions() const { return type == "ray" || type == "sonar"; }
    bool isTriggered() const {
        const auto stated = settings.find("camera/triggered");
        return stated != settings.end() && std::get<bool>(stated->second);
    }
    /// A true pose is written as a model's `<plugin>`, not as a `<sensor>`.
    bool isPlugin() const { return kind == "p3d"; }
};

struct Plugin {
    std::string name;
    std::string filename;
    std::string owner; ///< The id of what holds it; empty for the world.
    SourceLocation where;
};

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

/// A photo that fills each camera's picture behind everything.
struct Backdrop {
    std::string photo;         ///< Empty for none.
    double aspect = 1;         ///< The height over the width of the tallest picture that it must fill.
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

struct World {
    std::string name;
    bool declared = false; ///< False when the file holds a model with no world around it.
    bool staged = false;   ///< Such a model is to stand on the bundled stage.
    std::string target;    ///< The name of the target that the files seem to be written for.
    bool fromUrdf = false;
    Environment environment;
    std::vector<Model> models;
    std::vector<Link> links;
    std::vector<Joint> joints;
    std::vector<AttachedFrame> frames;
    std::vector<Light> lights;
    std::vector<Projector> projectors;
    std::vector<Sensor> sensors;
    std::vector<Plugin> plugins;
    std::vector<Tree> trees;
    std::vector<Reference> references;
    XacroNeeds needs;
    Motion motion;
    std::map<ClassId, std::string> classNames; ///< Those that a project file gives.
    std::shared_ptr<const Recipe> recipe;      ///< What a project file says to record; null without one.
    std::shared_ptr<const Road> road;          ///< Null unless the world is made from a road file.
    std::shared_ptr<const Element> uwsim;      ///< The UWSim scene that it is made from, or null.

    bool anySeesCollisions() const;
    /// The seconds until all motion, actors' too, has stopped or gone round once; 0 when nothing moves.
    double duration() const;
    /// What a sensor that sees collisions meets on a link, in the form of visuals.
    std::vector<Visual> solidsOf(const Link& link) const;
    /// The top-level model that `model` is, or is nested in.
    int outermost(int model) const;
    const Sensor* findSensor(std::string_view id) const;
    /// Its id in Gazebo, which moves a URDF's sensors to the links that survive lumping.
    std::string gazeboIdOf(const Sensor& sensor) const;
    /// The sensor that a user means by its own name or by the end of its id. Throws Failure.
    const Sensor& sensorNamed(std::string_view sensorName, const std::string& file) const;
    /// The sensor's own name where no other shares it, else its id.
    const std::string& shortName(const Sensor& sensor) const;
};

} // namespace rigsight
