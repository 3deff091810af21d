#pragma once

// Edits of a project's `motion`. Each throws Failure when it cannot be done.

#include "core/model/entity.h"
#include "core/text/edit.h"
#include "core/text/yaml/yaml_reader.h"

#include <filesystem>

namespace rigsight {

class Document;

/// `value` is a model's pose in the world as six numbers, or a joint's position. Empty removes the key.
Edit setKeyframe(const Document& document, const Entity& modelOrJoint, double time,
                 const std::vector<double>& value);

/// Of a model or a joint, in order.
std::vector<double> keyframeTimes(const World& world, const Entity& entity);

/// Sets a key of the standalone model's `drive`, as `speed`, to YAML, or with none removes it. The first
/// makes it drive, and a `speed` of none ends that.
Edit changeDrive(const Document& document,
                 const std::vector<std::pair<std::string, std::optional<std::string>>>& changes);
/// Absent unless a model drives.
Yaml driveIn(const Document& document);
/// For a road that is open by itself: makes its project that of a robot on it.
Edit putRobotOnRoad(const Document& document, const std::filesystem::path& robot);
/// The same with a copy of the sample car, which is saved beside the road.
Edit putSampleCarOnRoad(const Document& document);

} // namespace rigsight
