#pragma once

// Turns a folder of meshes into a project that is ready to record a dataset.

#include "core/base/geometry.h"
#include "core/edits/project/starting_points.h"

namespace rigsight {

struct SurveyedMesh {
    fs::path file;
    /// The name of the mesh's top-level subfolder, or else the file's own name.
    std::string className;
    Bounds bounds;     ///< The bounding box, in the file's units.
    bool statesUnit;   ///< True if the file's format is always in metres.
    bool hasYUp;       ///< True if the file's format defines +Y as up.
    bool hasMaterials; ///< True if the mesh has materials or vertex colours.
};

struct MeshSurvey {
    fs::path folder;
    std::vector<SurveyedMesh> meshes;

    /// The guessed unit: `m`, or `mm` if metres would make the median mesh longer than 6 m.
    std::string likelyUnit;
    bool allStateUnits = false;

    /// Returns the size of a mesh's bounding box in metres. `unit` is one of `meshUnits()`, such as `auto`.
    Vec3 sizeOf(const SurveyedMesh& mesh, const std::string& unit) const;
    /// Returns the transform that scales a mesh to metres and turns its `up` axis (`auto`, `y` or `z`) to +Z.
    Affine uprightFromFile(const SurveyedMesh& mesh, const std::string& unit, const std::string& up) const;
    /// Returns a summary such as "12 meshes in 4 classes, from 20 mm to 1.5 m long".
    std::string summary(const std::string& unit) const;
};

/// Whether the file's extension is that of a mesh or a CAD file that can be imported.
bool isImportableMesh(const fs::path& file);
/// Returns those extensions, such as `.stl`.
std::vector<std::string_view> importableMeshEndings();
/// Measures one mesh. Throws Failure.
MeshSurvey surveyMesh(const fs::path& file);
/// Measures every mesh below `folder`, and warns of each one that cannot be read. A CAD file is passed over
/// if a mesh has its name. Throws Failure if none can be read.
MeshSurvey surveyMeshes(const fs::path& folder, Diagnostics& problems);

struct MeshProjectOptions {
    std::string unit = "auto";
    std::string up = "auto"; ///< The meshes' up axis: `auto`, `y` or `z`.
    bool recentres = true;
    fs::path backgrounds, textures;
    std::vector<ConfigChange> changes;
    std::string scene = "table"; ///< One of `startingPoints()`.
    std::string camera;          ///< A preset, whose colour camera's resolution and field of view are used.
    fs::path site;               ///< A folder of photos to expose the frames like.
    fs::path distractors;        ///< A folder of meshes that get no labels.
};

/// Returns the names of the supported length units, with `auto` first.
std::vector<std::string> meshUnits();
/// Formats a length in millimetres if it is under a metre, and otherwise in metres.
std::string lengthText(double metres);

/// Returns the project file's path. `out` is either that file or the folder to create it in.
fs::path meshProjectPath(const fs::path& meshes, const fs::path& out);

/// Writes the project file, and its world beside it. The meshes are not copied. Returns what there is to say
/// about the distractors. Throws Failure if writing fails or either file already exists.
Diagnostics writeMeshProject(const MeshSurvey& survey, const MeshProjectOptions& options,
                             const fs::path& project);

} // namespace rigsight
