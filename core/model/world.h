#pragma once

// What the files describe, as plain data. Entities refer to each other by index into the World's
// lists. Poses are those of the file: every joint at zero, and nothing overridden.

#include "core/base/diagnostic.h"
#include "core/model/device.h"
#include "core/model/environment.h"
#include "core/model/kinematics/bodies.h"
#include "core/model/kinematics/motion.h"
#include "core/model/lights.h"
#include "core/model/sensor.h"
#include "core/resources/reference.h"
#include "core/xacro/xacro_needs.h"

#include "core/model/keypoint.h"
#include <memory>

namespace rigsight {

struct Element;
class DatasetConfig;
struct ModelFormat;
struct VectorImage;
struct Road;
struct Requirement;

/// The XML of the opened file, or of one inclusion of a model. An entity's `tree` is the index of the Tree
/// that holds its `element`.
struct Tree {
    std::shared_ptr<const Element> root; ///< For an inclusion, the `<model>` with its overrides.
    /// The `<include>` in the parent tree; null for a file that was opened.
    std::shared_ptr<const Element> include;
    int parent = none;
    int model = none; ///< The model that an inclusion creates, or is merged into.
    bool merged = false;
    bool urdf = false;

    /// Whether this is one copy of a `<population>`'s model. The `include` of such a tree is in no file.
    bool isClone() const;
};

struct Plugin {
    std::string name;
    std::string filename;
    std::string owner; ///< The id of the entity that holds the plugin; empty for the world.
    SourceLocation where;
};

struct World {
    std::string name;
    bool declared = false; ///< False when the file holds a model with no world around it.
    bool staged = false;   ///< Whether a standalone model is to be placed on the bundled stage.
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
    std::vector<Device> devices;
    std::vector<Plugin> plugins;
    std::vector<Tree> trees;
    /// The `<world>` of the project's overlay, whose children are also those of the first tree's `<world>`.
    /// Null if there is no overlay.
    std::shared_ptr<const Element> overlay;
    std::vector<Reference> references;
    XacroNeeds needs;
    Motion motion;
    std::map<ClassId, std::string> classNames; ///< The class names that a project file gives.
    /// The dataset settings of the project file; null without one.
    std::shared_ptr<const DatasetConfig> datasetConfig;
    /// The project's requirements; null if it has none.
    std::shared_ptr<const std::vector<Requirement>> requirements;
    /// The project's keypoints, by the name of their class; null if it has none.
    std::shared_ptr<const KeypointsByClass> keypoints;
    std::shared_ptr<const Road> road; ///< Null unless the world is made from a road file.
    /// Textures that are made from polygons and are in no file, by the names that materials use. May be null.
    std::shared_ptr<const std::map<std::string, VectorImage, std::less<>>> vectorImages;

    /// The format of an XML file that was converted to SDF, and that file's root element. Both are null when
    /// nothing was converted.
    const ModelFormat* convertedFrom = nullptr;
    std::shared_ptr<const Element> convertedRoot;
    /// The frame_id of a converted format's own frame, where it publishes ROS poses in that frame instead of
    /// `world`. Empty otherwise.
    std::string sceneFrame;
    Pose worldFromSceneFrame = Pose::Identity();

    bool anySeesCollisions() const;
    /// Returns the time in seconds until all motion, including actors', has stopped or completed one lap; 0
    /// when nothing moves.
    double duration() const;
    /// Returns a link's collision shapes as visuals, for sensors that see collisions. For a link of the
    /// bundled stage, returns its visuals.
    std::vector<Visual> collisionsAsVisuals(const Link& link) const;
    /// The top-level model that `model` is, or is nested in.
    int outermost(int model) const;
    /// Returns the index of the opened robot that has no world of its own, or `none`.
    int standaloneModel() const;
    /// Returns null when no sensor has that id.
    const Sensor* findSensor(std::string_view id) const;
    /// Returns null for a sensor that is directly on one of the robot's own links.
    const Device* deviceOf(const Sensor& sensor) const;
    /// Returns the sensor's id in Gazebo, which moves a URDF's sensors to the links that survive lumping.
    std::string gazeboIdOf(const Sensor& sensor) const;
    /// Finds a sensor by its unscoped name or by the end of its id. Throws Failure, naming `file`, when there
    /// is no match or more than one.
    const Sensor& sensorNamed(std::string_view sensorName, const std::string& file) const;
    /// The sensor's own name where no other shares it, else its id.
    const std::string& shortName(const Sensor& sensor) const;
};

} // namespace rigsight
