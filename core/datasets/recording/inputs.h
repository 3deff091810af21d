#pragma once

#include "core/text/json.h"

namespace rigsight {

class RecordingPlan;

/// A list of `{file, sha256}`: the texts as they are now, the meshes, the textures and the folders of photos,
/// by their paths from the opened file. Throws Failure.
Json inputsOf(const RecordingPlan& plan);

/// Of the shapes and materials as they were loaded, which catches the files that a mesh reads for itself.
std::string sceneDigestOf(const RecordingPlan& plan);

} // namespace rigsight
