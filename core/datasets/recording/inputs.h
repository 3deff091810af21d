#pragma once

// Hashes the inputs of a recording, so that resuming and merging can detect a change.

#include "core/text/json.h"

namespace rigsight {

class RecordingPlan;

/// Returns a list of `{file, sha256}` for the source texts as they are in memory, the meshes, the textures
/// and the folders of photos. Paths are relative to the opened file's folder. Throws Failure.
Json inputsOf(const RecordingPlan& plan);

/// Returns a hash of the shapes and materials as loaded. This covers the files that a mesh loads itself,
/// which `inputsOf` does not list.
std::string sceneDigestOf(const RecordingPlan& plan);

} // namespace rigsight
