#pragma once

// Copies of installed files, for the user to edit in their place.

#include "core/document/document.h"

namespace rigsight {

/// A path in `folder` that is free and says what the file is: a model's `model.sdf` is named after the model.
fs::path pathForCopy(const SourceSet& sources, const fs::path& original, const fs::path& folder);

/// The installed file that must be copied before `file` can be, because only it names `file`.
std::optional<fs::path> installedIncluderOf(const SourceSet& sources, const World& world,
                                            const fs::path& file);

/// Creates `copy` in `sources`, and returns the splices that fill it and make the user's files name it
/// instead of `file`. Throws Failure when none of them does.
std::vector<Splice> splicesToCopy(SourceSet& sources, const World& world, const ReadOptions& options,
                                  const fs::path& file, const fs::path& copy);

/// The document with its opened file copied to `destination`, where saving will write it. A project is copied
/// beside it. Throws Failure.
Document copyOfDocument(const Document& document, const fs::path& destination);

} // namespace rigsight
