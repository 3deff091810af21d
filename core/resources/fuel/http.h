#pragma once

// HTTP downloads with limits on size and time.

#include "core/base/files/files.h"

#include <map>

namespace rigsight {

struct DownloadLimits {
    size_t maxBytes = size_t{2} << 30U; ///< The largest size of one download.
    /// The largest total size of one archive's files.
    size_t maxUnpackedBytes = size_t{8} << 30U;
    size_t maxEntries = 100'000;
    int timeoutSeconds = 20; ///< The timeout for connecting, and for a stalled transfer.
};

/// Receives the bytes downloaded so far and the total, which is 0 while unknown. Returns false to cancel.
using DownloadProgress = std::function<bool(size_t, size_t)>;

/// Response headers, keyed by lower-case name.
using HttpHeaders = std::map<std::string, std::string>;

/// Writes the body at an `http` or `https` URL into `file`, following redirects. Throws Failure.
HttpHeaders httpGet(const std::string& url, const fs::path& file, const DownloadLimits& limits,
                    const DownloadProgress& progress);

} // namespace rigsight
