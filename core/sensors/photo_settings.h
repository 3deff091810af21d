#pragma once

// Turns a project's `render` settings into the path tracer's options.

#include "core/model/recording/dataset_config.h"
#include "core/render/path_tracing/photo_options.h"

namespace rigsight {

struct World;

/// Returns the settings without denoising, and says so, if they ask for it and Open Image Denoise is not
/// installed.
DatasetConfig withAvailableDenoiser(DatasetConfig config, Diagnostics& notes);

/// Returns nullopt unless `render/photo` is on. It loads the environment. Throws Failure.
std::optional<PhotoOptions> photoOptionsOf(const DatasetConfig& config);

/// Does both, for the world's own settings with these changes.
std::optional<PhotoOptions> photoOptionsOf(const World& world, const std::vector<ConfigChange>& changes,
                                           Diagnostics& notes);

} // namespace rigsight
