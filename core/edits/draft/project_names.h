#pragma once

// Keeps a project file's references to sensors, models, joints and classes valid while the model is edited.

#include <functional>
#include <string>

namespace rigsight {

class Document;
class Draft;
struct Entity;
class SourceSet;
struct World;

/// Runs `rename`, which gives `entity` the id `newId`, and updates the names in the project to match.
void renameWithProject(Draft& draft, const Entity& entity, const std::string& newId,
                       const std::function<void()>& rename);
/// Throws Failure when the project in `sources` names something that `before` has and `after` lacks.
void checkProjectNames(const Document& before, const SourceSet& sources, const World& after);

} // namespace rigsight
