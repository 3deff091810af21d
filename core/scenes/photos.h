#pragma once

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/render/assets/texture.h"

#include <list>
#include <mutex>

namespace rigsight {

/// The image files in a folder and below it, of which only the last few used are kept in memory.
class Photos {
public:
    /// Throws Failure, at `named`, when there is none.
    Photos(const fs::path& folder, const SourceLocation& named);

    /// In order of name.
    const std::vector<fs::path>& files() const { return files_; }
    /// For one that cannot be read, a warning and the next that can.
    std::shared_ptr<const Texture> photo(size_t index, Diagnostics& problems) const;

private:
    std::vector<fs::path> files_;
    mutable std::mutex mutex_;
    mutable std::list<std::pair<size_t, std::shared_ptr<const Texture>>> recent_;
};

} // namespace rigsight
