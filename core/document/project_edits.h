// Edits of the project file. A document that has none gets one beside its model, which is saved with the
// rest. Each throws Failure when it cannot be done.
#pragma once

#include "core/source/edit.h"
#include "core/world/entity.h"
#include "core/world/world.h"

#include "core/source/yaml_reader.h"
#include "core/world/recipe.h"
#include <filesystem>

namespace rigsight {

class Document;
struct ReadOptions;
class SourceFile;

/// Beside the model and named after it.
std::filesystem::path freeProjectPathFor(const std::filesystem::path& model);
/// The text of a copy of the project that stands beside a copy of its model.
std::string projectTextFor(const SourceFile& project, const std::filesystem::path& model);

/// Those that were given, with the project's behind them.
ReadOptions optionsInForce(const Document& document);
/// Writes those into the project, where verbs and colleagues find them too.
Edit keepOptionsInProject(const Document& document);

/// `value` is a model's pose in the world as six numbers, or a joint's position. Empty removes the key.
Edit setKeyframe(const Document& document, const Entity& modelOrJoint, double time,
                 const std::vector<double>& value);

/// Of a model or a joint, in order.
std::vector<double> keyframeTimes(const World& world, const Entity& entity);

/// Whether the model is a file's only one, with no world of its own.
bool isLoneModel(const World& world, int model);
Edit placeLoneModel(const Document& document, const Pose& worldFromModel);

/// Sets a key of the lone model's `drive`, as `speed`, to YAML, or with none removes it. The first makes it
/// drive, and a `speed` of none ends that.
Edit changeDrive(const Document& document,
                 const std::vector<std::pair<std::string, std::optional<std::string>>>& changes);
/// Absent unless a model drives.
Yaml driveIn(const Document& document);
/// For a road that is open by itself: makes its project that of a robot on it.
Edit putRobotOnRoad(const Document& document, const std::filesystem::path& robot);

/// Writes settings of the recording and its randomisers.
Edit changeRecipe(const Document& document, const std::vector<RecipeChange>& changes);
/// The project's, or an empty one whose folders are measured from where a project would be made.
Recipe recipeOf(const Document& document);

/// An empty name leaves the class to be named after its models.
Edit nameClass(const Document& document, ClassId label, const std::string& name);

} // namespace rigsight
