#pragma once

// What the files describe, as plain data. Entities refer to each other by index into the World's
// lists. Poses are those of the file: every joint at zero, and nothing overridden.

#include "core/base/diagnostic.h"
#include "core/model/bodies.h"
#include "core/model/environment.h"
#include "core/model/lights.h"
#include "core/model/motion.h"
#include "core/model/sensor.h"
#include "core/resources/reference.h"
#include "core/xacro/xacro_needs.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

namespace rigsight {

struct Element;
class DatasetConfig;
struct ModelFormat;
struct VectorImage;
struct Road;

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

struct Plugin {
    std::string name;
    std::string filename;
    std::string owner; ///< The id of what holds it; empty for the world.
    SourceLocation where;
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
    std::shared_ptr<const DatasetConfig>
        datasetConfig;                ///< What a project file says to record; null without one.
    std::shared_ptr<const Road> road; ///< Null unless the world is made from a road file.
    /// Textures that are made from polygons and are in no file, by the names that materials use. May be null.
    std::shared_ptr<const std::map<std::string, VectorImage, std::less<>>> vectorImages;

    /// Where an XML file of another format was converted to SDF: that format and the file's root. Otherwise
    /// null.
    const ModelFormat* convertedFrom = nullptr;
    std::shared_ptr<const Element> convertedRoot;
    /// Such a format may give poses in ROS from a frame of its own, and not from `world`. The name is empty
    /// otherwise.
    std::string sceneFrame;
    Pose worldFromSceneFrame = Pose::Identity();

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
