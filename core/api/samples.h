#pragma once

// Lists and copies the sample models that ship with Rigsight, and renders thumbnails.

#include "core/base/files/files.h"
#include "core/base/image.h"

#include <memory>

namespace rigsight {

struct Sample {
    std::string title;
    std::string summary;
    fs::path file; ///< The path relative to the samples folder.
};

std::vector<Sample> bundledSamples();

/// Copies the samples into `folder`, where the user can edit them. Existing files are kept. Returns the
/// number of files written. Throws Failure.
size_t copySamples(const fs::path& folder);

/// Renders an overview of a model or, for a world with cameras, the view of its first camera. The size is in
/// pixels. Throws Failure.
std::shared_ptr<const Image<Rgb8>> thumbnailOf(const fs::path& file, int width, int height);

} // namespace rigsight
