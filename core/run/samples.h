#pragma once

#include "core/base/files.h"
#include "core/base/image.h"

#include <memory>

namespace rigsight {

struct Sample {
    std::string title;
    std::string summary;
    fs::path file;
};

std::vector<Sample> bundledSamples();

/// The whole model, or for a world what its first camera sees. Throws Failure.
std::shared_ptr<const Image<Rgb8>> thumbnailOf(const fs::path& file, int width, int height);

} // namespace rigsight
