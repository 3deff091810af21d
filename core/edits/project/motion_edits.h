#pragma once

// Edits the `motion` section of a project. Each edit throws Failure if it cannot be made.

#include "core/model/entity.h"
#include "core/text/edit.h"
#include "core/text/yaml/yaml_reader.h"

#include <filesystem>

namespace rigsight {

class Document;

/// Sets the keyframe at `time`, in seconds. `value` is a model's world pose as x, y, z, roll, pitch and yaw,
/// or a joint's position, in metres and radians. An empty `value` removes the keyframe.
Edit setKeyframe(const Document& document, const Entity& modelOrJoint, double time,
                 const std::vector<double>& value);

/// Returns the times of a model's or a joint's keyframes, in seconds and in ascending order.
std::vector<double> keyframeTimes(const World& world, const Entity& entity);

// The functions below are about driving on a road, and are defined in road/road_edits.cpp.

/// Sets keys of the standalone model's `drive` entry, such as `speed`, to YAML values. Nullopt removes a key.
/// The first change creates the entry, and removing `speed` removes the whole entry.
Edit changeDrive(const Document& document,
                 const std::vector<std::pair<std::string, std::optional<std::string>>>& changes);
/// Returns the project's `drive` entry, or an absent value if no model drives.
Yaml driveIn(const Document& document);
/// Changes the project of a road that was opened on its own, so that `robot` drives on that road.
Edit putRobotOnRoad(const Document& document, const std::filesystem::path& robot);
/// Like `putRobotOnRoad`, with a copy of the sample car, which is saved beside the road.
Edit putSampleCarOnRoad(const Document& document);

} // namespace rigsight
