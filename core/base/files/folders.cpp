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

/// Runs of digits compare as numbers.
bool isNaturallyBefore(const fs::path& first, const fs::path& second) {
    std::string_view a = first.native();
    std::string_view b = second.native();
    while (!a.empty() && !b.empty()) {
        if (isAsciiDigit(a[0]) && isAsciiDigit(b[0])) {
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
    return a.empty() && b.empty() ? first.native() < second.native() : a.empty();
}

} // namespace

std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        if (!entry->path().filename().string().starts_with('.'))
            entries.push_back(entry->path());
    std::ranges::sort(entries, isNaturallyBefore);
    return entries;
}

std::vector<fs::path> filesBelow(const fs::path& folder) {
    std::set<fs::path> visited;
    std::vector<fs::path> files;
    addFilesBelow(folder, visited, files);
    std::ranges::for_each(files, noteInput);
    return files;
}

bool isImageFile(const fs::path& file) {
    static const std::set<std::string> endings{".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp"};
    return endings.contains(toLower(file.extension().string()));
}

} // namespace rigsight
