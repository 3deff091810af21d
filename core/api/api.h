#pragma once

// The calls that the window, the command line and other front ends share: open, check, edit,
// render, export and record a model.

#include "core/check/check.h"
#include "core/datasets/files/cloud_files.h"
#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"
#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/export/export_files.h"
#include "core/model/recording/dataset_config.h"

namespace rigsight {

enum class Loading {
    TextOnly, ///< Loads only the text, which is enough to edit and export.
    ToRender  ///< Also loads meshes and textures, and puts a standalone model on the default stage.
};

/// Opens an SDF, URDF or xacro file, a model's folder or a project. Throws Failure when nothing can be read.
Document openModel(const fs::path& file, ReadOptions options, Loading loading);

/// Returns the model's problems on `target`, and a note for each xacro argument that would enable more
/// sensors.
std::vector<Problem> checkModel(const Document& document, const Target& target);

/// The Failure of an edit that cannot be made, with what would allow it.
struct EditRefused : Failure {
    using Failure::Failure;

    std::vector<const EditChoice*> choices; ///< The permissions that would each overcome the refusal.
    bool needsCopyOfOpenedFile = false;     ///< The opened file is installed, so `useCopy` is needed.
};

/// Applies an edit as one undo step, and does not save it. With `consent.useCopy`, an installed document is
/// first replaced by a copy in `copyFolder`. Returns the edited document's problems, and the edit's remarks
/// as notes. The edit's assets are written, unless `isDryRun`. Throws EditRefused or another Failure.
Diagnostics editModel(Document& document, const EditMaker& make, EditConsent consent = {},
                      const fs::path& copyFolder = ".", bool isDryRun = false);

struct RenderRequest {
    fs::path folder;
    /// The names of the sensors to render; empty for all that can be rendered.
    std::vector<std::string> sensors;
    double time = 0; ///< The time in the world's motion, in seconds.
    uint64_t seed = 0;
    bool noise = true;
    const Target* imitated = nullptr; ///< The release of Gazebo whose output to imitate; null for none.
    CloudFormat cloudFormat = CloudFormat::Pcd;
    /// If true, adds an overview camera that frames the whole model. Only its image is written, unless
    /// `sensors` names others.
    bool overview = false;
    /// If not empty, the point clouds are merged into one file, in the coordinate frame of this name.
    std::string mergeFrame;
    /// The voxel size for downsampling the merged cloud, in metres; 0 keeps every point.
    double voxel = 0;
    /// Changes to the project's `render` settings, such as `render/photo`.
    std::vector<ConfigChange> changes;
    bool linear = false; ///< Whether each colour camera also writes its linear light, as OpenEXR.
};

/// Writes one frame of each sensor, and returns the paths of the files. The document must have been opened
/// with `Loading::ToRender`. Throws Failure.
std::vector<fs::path> renderModel(const Document& document, const RenderRequest& request, Diagnostics& notes);

struct ExportOptions {
    const Target* target = nullptr; ///< If null, the release that the files seem to be written for.
    std::string format; ///< One of `exportFormatLabels`, in any letter case; empty for the file's own.
    /// Exports the whole model or world instead of snippets. It must then be SDF or URDF, with no sensors or
    /// plugins named.
    bool whole = false;
    /// The names of the sensors and plugins to export. If both lists are empty, all are exported.
    std::vector<std::string> sensors, plugins;
};

/// Generates an export in memory. Its notes start with the document's problems. Throws Failure, with the code
/// `whole-invalid` for options that `whole` does not allow.
Export exportModel(const Document& document, const ExportOptions& options);

struct RecordRequest {
    /// If its folder is empty, a camera's `<save>` path is used, and the default format is then Gazebo's.
    RecordingTarget output;
    /// Overrides of the project's settings and, when resuming, of the earlier recording's.
    std::vector<ConfigChange> changes;
    std::vector<std::string> sensors; ///< If empty, the project's, or all that the formats hold.
    const Target* target = nullptr;   ///< Selects the ROS 2 release of an MCAP; null for the project's.
    bool isDryRun = false;            ///< The plan is for `runDryRun`, which needs no folder.
    bool isForSlurm = false;          ///< The plan is for `submitToSlurm`, whose earlier job is resumed.
};

/// A request with its defaults filled in, and its validated plan.
struct PreparedRecording {
    RecordingTarget output;
    std::vector<ConfigChange> changes; ///< All the changes with which the plan was made.
    std::unique_ptr<const RecordingPlan> plan;
};

/// Validates a request, and writes nothing. The document must have been opened with `Loading::ToRender`.
/// Throws Failure, with the code `folder-missing` or `length-missing` if nothing says where or how much to
/// record.
PreparedRecording prepareRecording(const Document& document, const RecordRequest& request,
                                   Diagnostics& notes);
/// Records until the dataset is complete or `progress` returns false. Throws Failure.
RecordingState recordModel(const PreparedRecording& recording, const RecordingProgress& progress,
                           Diagnostics& problems);

} // namespace rigsight
