#pragma once

#include "core/resources/fuel/http.h"

namespace rigsight {

/// Unpacks a zip file into `folder`, as plain files and folders only. Throws Failure for an archive that is
/// damaged, is past the limits or has an entry that leads outside.
void unpackZip(const fs::path& archive, const fs::path& folder, const DownloadLimits& limits);

} // namespace rigsight
