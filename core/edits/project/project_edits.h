// Edits of the project file. A document that has none gets one beside its model, which is saved with the
// rest. Each throws Failure when it cannot be done.
#pragma once

#include "core/base/geometry.h"
#include "core/model/dataset_config.h"
#include "core/model/indices.h"
#include "core/text/edit.h"

#include <filesystem>

namespace rigsight {

struct World;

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

/// Whether the model is a file's only one, with no world of its own.
bool isStandaloneModel(const World& world, int model);
Edit placeStandaloneModel(const Document& document, const Pose& worldFromModel);

/// Writes settings of the recording and its randomisers.
Edit changeDatasetConfig(const Document& document, const std::vector<ConfigChange>& changes);
/// The project's, or an empty one whose folders are measured from where a project would be made.
DatasetConfig datasetConfigOf(const Document& document);

/// An empty name leaves the class to be named after its models.
Edit nameClass(const Document& document, ClassId label, const std::string& name);

} // namespace rigsight
