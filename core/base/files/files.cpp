#include "core/base/files/files.h"

#include "core/base/diagnostic.h"
#include "core/base/files/file_streams.h"
#include "core/base/files/input_guard.h"

#include <fmt/core.h>

#include <unistd.h>

namespace rigsight {
namespace {

/// A hidden temporary file beside its target, removed unless it has been moved into place.
class StagedFile {
public:
    explicit StagedFile(fs::path target) : target_(std::move(target)), path_(stagingPathFor(target_)) {
        refuseIfInput(target_);
    }
    ~StagedFile() { ::unlink(path_.c_str()); }
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    const fs::path& path() const { return path_; }

    void write(std::string_view bytes) const {
        FileWriter writer(path_, target_);
        writer.add(bytes);
        writer.flush();
    }

    bool moveIntoPlace() const { return ::rename(path_.c_str(), target_.c_str()) == 0; }

private:
    fs::path target_;
    fs::path path_;
};

} // namespace

std::string readFile(const fs::path& path, size_t maxBytes) {
    const FileReader file(path);
    if (file.size() > maxBytes)
        throw Failure(
            {path.string()}, "file-too-large",
            fmt::format("the file holds {} MiB; the limit is {} MiB", file.size() >> 20U, maxBytes >> 20U));
    return file.read(0, file.size());
}

std::string readOutputFile(const fs::path& path) {
    return FileReader(path, FileReader::Role::Output).read(0, UINT64_MAX);
}

void writeFile(const fs::path& path, std::string_view bytes) {
    const StagedFile staged(path);
    staged.write(bytes);
    if (!staged.moveIntoPlace())
        failToWrite(path);
}

void writeFileWith(const fs::path& path, const std::function<void(const fs::path&)>& write) {
    const StagedFile staged(path);
    write(staged.path());
    if (!staged.moveIntoPlace())
        failToWrite(path);
}

void createFolder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error)
        throw Failure({path.string()}, "file-unwritable", "cannot create the folder: " + error.message());
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool isBelow(const fs::path& path, const fs::path& folder) {
    const fs::path relative = canonicalPath(path).lexically_relative(canonicalPath(folder / "."));
    return !path.empty() && !relative.empty() && *relative.begin() != "..";
}

fs::path canonicalPath(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path canonical = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : canonical;
}

} // namespace rigsight
