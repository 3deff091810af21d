#pragma once

// Makes editable copies of installed files, and redirects the references to them.

#include "core/document/document.h"

namespace rigsight {

/// Returns an unused, descriptive path in `folder` for a copy. A `model.sdf` is named after its model.
fs::path pathForCopy(const SourceSet& sources, const fs::path& original, const fs::path& folder);

/// Returns the installed file that must be copied before `file`, because only installed files refer to
/// `file`. Returns nullopt if there is none.
std::optional<fs::path> installedIncluderOf(const SourceSet& sources, const World& world,
                                            const fs::path& file);

/// Creates `copy` in `sources`, and returns the splices that fill it and make the user's files refer to it
/// instead of `file`. Throws Failure if none of the user's files refers to `file`.
std::vector<Splice> splicesToCopy(SourceSet& sources, const World& world, const ReadOptions& options,
                                  const fs::path& file, const fs::path& copy);

/// Returns the document with its opened file copied to `destination`, where saving will write it. A project
/// file is copied beside it. Throws Failure.
Document copyOfDocument(const Document& document, const fs::path& destination);

} // namespace rigsight
