#pragma once

// Edits the project file. A document without one gets a new project beside its model, which is saved with the
// other files. Each edit throws Failure if it cannot be made.

#include "core/base/geometry.h"
#include "core/model/indices.h"
#include "core/model/recording/dataset_config.h"
#include "core/text/edit.h"

#include <filesystem>
#include <optional>

namespace rigsight {

struct World;

class Document;
struct ReadOptions;
class SourceFile;

/// Returns an unused path for a project file, beside the model and named after it.
std::filesystem::path freeProjectPathFor(const std::filesystem::path& model);
/// Returns the path for a document's first project. It is in the current folder if the opened file's is
/// read-only or installed.
std::filesystem::path freeProjectPathFor(const Document& document);
/// Returns the project's text with its paths adjusted for a copy beside `model`, the copy of its model.
std::string projectTextFor(const SourceFile& project, const std::filesystem::path& model);

/// Returns the effective read options: the project's, overridden by those that the user gave.
ReadOptions optionsInForce(const Document& document);

/// Returns the project beside a model, if that puts it into the world in which it was opened, or both into
/// none. What a project keeps belongs there, and not in a second one.
std::optional<Document> projectOfSameScene(const Document& document);
/// Writes the effective read options into the project, so that commands and other users get them too.
Edit keepOptionsInProject(const Document& document);

Edit placeStandaloneModel(const Document& document, const Pose& worldFromModel);

/// Writes recording and randomisation settings into the project.
Edit changeDatasetConfig(const Document& document, const std::vector<ConfigChange>& changes);
/// Returns the project's dataset configuration. With no project, returns an empty one whose paths are
/// relative to the folder where a project would be created.
DatasetConfig datasetConfigOf(const Document& document);

/// Sets the name of a class. An empty `name` removes it, and the class is then named after its models.
Edit nameClass(const Document& document, ClassId label, const std::string& name);

} // namespace rigsight
