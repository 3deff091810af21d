#include "core/base/files/folders.h"

#include "core/base/files/input_guard.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"

#include <algorithm>

namespace rigsight {
namespace {

void addFilesBelow(const fs::path& folder, std::set<fs::path>& visited, std::vector<fs::path>& files) {
    throwIfCancelled();
    if (!visited.insert(canonicalPath(folder)).second) // a symbolic link may form a cycle
        return;
    for (fs::path& entry : entriesOf(folder)) {
        if (isFolder(entry))
            addFilesBelow(entry, visited, files);
        else if (isFile(entry))
            files.push_back(std::move(entry));
    }
}

/// Takes a run of digits, without its leading zeros, off the front of `text`.
std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

} // namespace

std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        if (!entry->path().filename().string().starts_with('.'))
            entries.push_back(entry->path());
    std::ranges::sort(entries, [](const fs::path& a, const fs::path& b) {
        return isNaturallyBefore(a.native(), b.native());
    });
    return entries;
}

std::vector<fs::path> filesBelow(const fs::path& folder) {
    std::set<fs::path> visited;
    std::vector<fs::path> files;
    addFilesBelow(folder, visited, files);
    std::ranges::for_each(files, noteInput);
    return files;
}

bool isNaturallyBefore(std::string_view first, std::string_view second) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    std::string_view a = first;
    std::string_view b = second;
    while (!a.empty() && !b.empty()) {
        if (isDigit(a[0]) && isDigit(b[0])) {
            const std::string_view one = takeDigits(a);
            if (const std::string_view other = takeDigits(b); one != other)
                return std::pair(one.size(), one) < std::pair(other.size(), other);
        } else if (a[0] != b[0]) {
            return a < b;
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? first < second : a.empty();
}

bool isImageFile(const fs::path& file) {
    static const std::set<std::string> endings{".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp"};
    return endings.contains(toLower(file.extension().string()));
}

} // namespace rigsight
