#pragma once

#include "core/base/files/files.h"
#include "core/base/image.h"

#include <memory>

namespace rigsight {

struct Sample {
    std::string title;
    std::string summary;
    fs::path file; ///< From the folder of samples.
};

std::vector<Sample> bundledSamples();

/// Gives the user samples of their own to change. Files that `folder` has already are kept. Returns how many
/// were written, and throws Failure.
size_t copySamples(const fs::path& folder);

/// The whole model, or for a world what its first camera sees. Throws Failure.
std::shared_ptr<const Image<Rgb8>> thumbnailOf(const fs::path& file, int width, int height);

} // namespace rigsight
