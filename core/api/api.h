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
    TextOnly, ///< Enough to edit and export.
    ToRender  ///< With meshes and textures, and on the stage where the file has no world.
};

/// Opens an SDF, URDF or xacro file, a model's folder or a project. Throws Failure when nothing can be read.
Document openModel(const fs::path& file, ReadOptions options, Loading loading);

/// The problems for that target, and a note for each xacro argument that would bring more sensors.
std::vector<Problem> checkModel(const Document& document, const Target& target);

struct RenderRequest {
    fs::path folder;
    std::vector<std::string> sensors; ///< By name. Empty stands for all that can be rendered.
    double time = 0;                  ///< In seconds along the world's motion.
    uint64_t seed = 0;
    bool noise = true;
    const Target* imitated = nullptr; ///< The release of Gazebo whose output to imitate; null for none.
    CloudFormat cloudFormat = CloudFormat::Pcd;
    /// Writes one image that frames the whole model, and not the sensors' readings.
    bool overview = false;
    /// Unless empty, writes all clouds as one, in the frame of this name.
    std::string mergeFrame;
    double voxel = 0; ///< The merged cloud keeps one point in each cube of this side, in metres. 0 keeps all.
};

/// Writes one frame of each sensor, and returns the files. The document must be loaded `ToRender`. Throws
/// Failure.
std::vector<fs::path> renderModel(const Document& document, const RenderRequest& request, Diagnostics& notes);

} // namespace rigsight
