#pragma once

// The calls that the window, the command line and other front ends share: open, check and render a model.
// Editing is in `edits/`, exporting in `export/export_files.h` and recording in
// `datasets/recording/recorder.h`.

#include "core/check/check.h"
#include "core/datasets/files/cloud_files.h"
#include "core/document/document.h"

namespace rigsight {

struct Target;

enum class Loading {
    TextOnly, ///< Loads only the text, which is enough to edit and export.
    ToRender  ///< Also loads meshes and textures, and puts a standalone model on the default stage.
};

/// Opens an SDF, URDF or xacro file, a model's folder or a project. Throws Failure when nothing can be read.
Document openModel(const fs::path& file, ReadOptions options, Loading loading);

/// Returns the model's problems on `target`, and a note for each xacro argument that would enable more
/// sensors.
std::vector<Problem> checkModel(const Document& document, const Target& target);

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
};

/// Writes one frame of each sensor, and returns the paths of the files. The document must have been opened
/// with `Loading::ToRender`. Throws Failure.
std::vector<fs::path> renderModel(const Document& document, const RenderRequest& request, Diagnostics& notes);

} // namespace rigsight
