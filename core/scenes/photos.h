#pragma once

// A folder of photos, used for random backdrops and textures.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/render/assets/texture.h"

#include <list>
#include <mutex>

namespace rigsight {

/// The image files in a folder and its subfolders. Only the last few that were loaded stay in memory.
/// Thread-safe.
class Photos {
public:
    /// Throws Failure, at the location `named`, if the folder is missing or has no readable image.
    Photos(const fs::path& folder, const SourceLocation& named);

    /// The image files, sorted by name.
    const std::vector<fs::path>& files() const { return files_; }
    /// Returns the photo at `index`. If it cannot be read, adds a warning and returns the next readable one.
    std::shared_ptr<const Texture> photo(size_t index, Diagnostics& problems) const;

private:
    std::vector<fs::path> files_;
    mutable std::mutex mutex_;
    mutable std::list<std::pair<size_t, std::shared_ptr<const Texture>>> recent_;
};

} // namespace rigsight
