#pragma once

// Safe extraction of downloaded zip archives.

#include "core/resources/fuel/http.h"

namespace rigsight {

/// Extracts a zip file into `folder`, as plain files and folders only. Throws Failure for an archive that is
/// damaged, exceeds `limits` or has an entry that would lie outside `folder`.
void unpackZip(const fs::path& archive, const fs::path& folder, const DownloadLimits& limits);

} // namespace rigsight
