#pragma once

#include "core/base/files/files.h"

#include <map>

namespace rigsight {

struct DownloadLimits {
    size_t maxBytes = size_t{2} << 30U;         ///< Of one download.
    size_t maxUnpackedBytes = size_t{8} << 30U; ///< Of one archive's files together.
    size_t maxEntries = 100'000;
    int timeoutSeconds = 20; ///< To connect, and for a transfer that has stalled.
};

/// Is told the bytes so far and the total, or 0 while that is unknown. Returns false to cancel.
using DownloadProgress = std::function<bool(size_t, size_t)>;

/// By lower-case name.
using HttpHeaders = std::map<std::string, std::string>;

/// Writes the body at an `http` or `https` URL into `file`, following redirects. Throws Failure.
HttpHeaders httpGet(const std::string& url, const fs::path& file, const DownloadLimits& limits,
                    const DownloadProgress& progress);

} // namespace rigsight
