#include "core/resources/fuel/http.h"

#include "core/base/diagnostic.h"
#include "core/base/installation.h"
#include "core/base/text.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>
#include <fstream>
#include <memory>

namespace rigsight {
namespace {

struct Transfer {
    std::ofstream body;
    size_t maxBytes;
    const DownloadProgress& progress;
    size_t received = 0;
    HttpHeaders headers;
};

size_t takeBody(char* bytes, size_t /*one*/, size_t count, Transfer* transfer) {
    transfer->received += count;
    const bool taken = transfer->received <= transfer->maxBytes &&
                       transfer->body.write(bytes, static_cast<std::streamsize>(count));
    return taken ? count : 0;
}

size_t takeHeader(const char* bytes, size_t /*one*/, size_t count, Transfer* transfer) {
    const std::string_view line(bytes, count);
    if (line.starts_with("HTTP/"))
        transfer->headers.erase("content-type"); // a redirect's content type does not describe the final body
    else if (const size_t colon = line.find(':'); colon != std::string_view::npos)
        transfer->headers[toLower(line.substr(0, colon))] = trim(line.substr(colon + 1));
    return count;
}

int reportProgress(Transfer* transfer, curl_off_t total, curl_off_t done, curl_off_t /*toSend*/,
                   curl_off_t /*sent*/) {
    return !transfer->progress || transfer->progress(static_cast<size_t>(done), static_cast<size_t>(total))
               ? 0
               : 1;
}

} // namespace

HttpHeaders httpGet(const std::string& url, const fs::path& file, const DownloadLimits& limits,
                    const DownloadProgress& progress) {
    const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
    Transfer transfer{std::ofstream(file, std::ios::binary), limits.maxBytes, progress};
    std::array<char, CURL_ERROR_SIZE> cause{};
    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_USERAGENT, fmt::format("Rigsight/{}", programVersion()).c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 5L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, long{limits.timeoutSeconds});
    set(CURLOPT_LOW_SPEED_TIME, long{limits.timeoutSeconds});
    set(CURLOPT_LOW_SPEED_LIMIT, 1000L); // bytes each second
    set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(limits.maxBytes));
    set(CURLOPT_ERRORBUFFER, cause.data());
    set(CURLOPT_WRITEFUNCTION, takeBody);
    set(CURLOPT_HEADERFUNCTION, takeHeader);
    set(CURLOPT_XFERINFOFUNCTION, reportProgress);
    set(CURLOPT_NOPROGRESS, 0L);
    for (const CURLoption option : {CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA})
        set(option, &transfer);

    const CURLcode result = curl_easy_perform(curl.get());
    if (result == CURLE_FILESIZE_EXCEEDED || transfer.received > limits.maxBytes)
        throw Failure({}, "limit-exceeded",
                      fmt::format("it is larger than the limit of {} MiB", limits.maxBytes >> 20U));
    if (result == CURLE_ABORTED_BY_CALLBACK)
        throw Failure({}, "fetch-cancelled", "it was cancelled");
    if (!transfer.body.flush())
        throw Failure({}, "file-unwritable", "cannot write into " + inQuotes(file.parent_path().string()));
    if (result != CURLE_OK)
        throw Failure({}, "fetch-failed", cause[0] == '\0' ? curl_easy_strerror(result) : cause.data());
    return std::move(transfer.headers);
}

} // namespace rigsight
