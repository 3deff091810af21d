#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

namespace fs = std::filesystem;
class Diagnostics;

// These throw a Failure that names the file and the cause.

/// Refuses anything but a regular file of at most `maxBytes`.
std::string readFile(const fs::path& path, size_t maxBytes = size_t{1} << 30U);

struct FileContent {
    fs::path path;
    std::string bytes;
};

/// The present content of a file that is about to be replaced. It does not count as an input.
std::string readOutputFile(const fs::path& path);

/// For a user's documents: replaces all the files or none, even if the process is killed, and syncs them to
/// disk. Each keeps its permissions and its symbolic and hard links. `check` may throw to stop the save; no
/// other Rigsight can save these files between the check and the write.
void replaceFiles(const std::vector<FileContent>& files, const std::function<void()>& check = {});
/// Puts back the files of any save that a power cut stopped halfway, and says which.
Diagnostics undoInterruptedSaves();

/// For generated output: the file appears whole or not at all, but is not synced.
void writeFile(const fs::path& path, std::string_view bytes);
/// The same, for a library that writes by name: `write` is given the temporary path.
void writeFileWith(const fs::path& path, const std::function<void(const fs::path&)>& write);

void createFolder(const fs::path& path);

// These answer "no" instead of throwing.
bool isFile(const fs::path& path);
bool isFolder(const fs::path& path);

/// Whether `path` is `folder` or lies in it at any depth, once symbolic links are followed.
bool isBelow(const fs::path& path, const fs::path& folder);

/// One spelling for each file: absolute, with symbolic links followed as far as they exist.
fs::path canonicalPath(const fs::path& path);

} // namespace rigsight
