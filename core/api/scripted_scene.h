#pragma once

// Changes to one scene that a script makes by name. They never reach a file.

#include "core/edits/sensors/sensor_edits.h"
#include "core/scenes/randomiser.h"

namespace rigsight {

/// Each function throws Failure for an unknown name or an invalid value, and has then changed nothing. A copy
/// is independent.
class ScriptedScene {
public:
    /// `file` is for the errors' location.
    ScriptedScene(SampledScene scene, std::string file) : scene_(std::move(scene)), file_(std::move(file)) {}

    const SampledScene& scene() const { return scene_; }
    const std::string& file() const { return file_; }

    /// Returns the id and the label of each model that has an id. The label is 0 if it has none.
    std::vector<std::pair<std::string, ClassId>> models() const;

    void setPose(std::string_view model, const Pose& worldFromModel);
    /// `positions` are in radians or metres, and are not held to the joints' limits.
    void setJoints(const std::map<std::string, double>& positions);
    /// Returns the pose in the world of a model, or else a link, or else a sensor.
    Pose poseOf(std::string_view name) const;
    void setTime(double seconds);

    void setSensor(std::string_view sensor, const std::vector<Assignment>& changes);
    /// Gives a model one matte colour, in linear RGB.
    void paint(std::string_view model, const Colour& colour);
    void hide(std::string_view model);

    /// Takes another version of the world, and keeps the poses and the joints' positions.
    void setWorld(std::shared_ptr<const World> world) { scene_.world = std::move(world); }
    void resetPoses() { scene_.overrides = {}; }

private:
    /// Returns nullopt if no model has that name. Unlike `entityNamed`, it also finds those that are in no
    /// file.
    std::optional<int> findModel(std::string_view name) const;
    int modelNamed(std::string_view name) const;
    void changeLinksOf(std::string_view model, const std::function<void(Link&)>& change);

    SampledScene scene_;
    std::string file_;
};

/// Returns the pose of a position, followed by nothing, by roll, pitch and yaw, or by a quaternion x, y, z,
/// w; or of a 4x4 matrix, row by row. Throws Failure.
Pose poseOfNumbers(std::span<const double> numbers);

} // namespace rigsight
