#pragma once

// From a folder of meshes to a project that is ready to record.

#include "core/base/geometry.h"
#include "core/model/dataset_config.h"

namespace rigsight {

struct SurveyedMesh {
    fs::path file;
    std::string className; ///< That of the first folder below the top, or else its own.
    Bounds bounds;         ///< In the file's units.
    bool statesUnit;       ///< Its format is always in metres.
    bool hasYUp;           ///< By its format's own rule.
    bool hasMaterials;     ///< Or vertex colours.
};

struct MeshSurvey {
    fs::path folder;
    std::vector<SurveyedMesh> meshes;

    std::string likelyUnit; ///< `m`, unless that would make the median mesh larger than a room.
    bool allStateUnits = false;

    /// In metres. `unit` may be `auto`.
    Vec3 sizeOf(const SurveyedMesh& mesh, const std::string& unit) const;
    /// "12 meshes in 4 classes, from 20 mm to 1.5 m long"
    std::string summary(const std::string& unit) const;
};

/// A mesh that cannot be read is a warning. Throws Failure when none can, or for CAD files.
MeshSurvey surveyMeshes(const fs::path& folder, Diagnostics& problems);

struct MeshProjectOptions {
    std::string unit = "auto";
    std::string up = "auto"; ///< Or `y` or `z`.
    bool recentres = true;
    fs::path backgrounds, textures;
    std::vector<ConfigChange> changes;
};

/// What a new project records, before the user's changes and the photos.
DatasetConfig defaultDatasetConfig();

/// With `auto` first.
std::vector<std::string> meshUnits();
/// In millimetres or metres, whichever reads better.
std::string lengthText(double metres);

/// The project file for `out`, which is that file itself or the folder to make it in.
fs::path meshProjectPath(const fs::path& meshes, const fs::path& out);

/// Writes the project, and its world beside it. The meshes stay where they are. Throws Failure, also rather
/// than replace a file.
void writeMeshProject(const MeshSurvey& survey, const MeshProjectOptions& options, const fs::path& project);

} // namespace rigsight
