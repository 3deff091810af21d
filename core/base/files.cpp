#include "core/base/files.h"

#include "core/base/diagnostic.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/file_streams.h"
#include <atomic>
#include <list>

namespace rigsight {
namespace {

[[noreturn]] void failToWrite(const fs::path& path, int error = errno) {
    throw Failure({path.string()}, "file-unwritable",
                  "cannot write the file: " + std::generic_category().message(error));
}

/// A hidden file beside its target, removed unless it has been moved into place.
class StagedFile {
public:
    explicit StagedFile(fs::path target) : target_(std::move(target)) {
        static std::atomic<unsigned> serial = 0;
        path_ = target_.parent_path() / fmt::format(".rigsight-{}-{}.tmp", ::getpid(), serial++);
    }
    ~StagedFile() { ::unlink(path_.c_str()); }
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    const fs::path& path() const { return path_; }
    const fs::path& target() const { return target_; }

    void write(std::string_view bytes) const {
        FileWriter writer(path_, target_);
        writer.add(bytes);
        writer.flush();
    }

    void writeAsDocument(std::string_view bytes) const {
        struct stat old{};
        const bool replacing = ::stat(target_.c_str(), &old) == 0;
        // A rename would get past a read-only file, which its owner has marked on purpose.
        if (replacing && ((old.st_mode & 0222U) == 0 || ::access(target_.c_str(), W_OK) != 0))
            failToWrite(target_, EACCES);
        write(bytes);
        const OpenFile file(path_, O_RDONLY);
        if (replacing) {
            // Only root may give a file away; for anyone else the new file stays theirs.
            [[maybe_unused]] const int owned = ::fchown(file.number(), old.st_uid, old.st_gid);
            ::fchmod(file.number(), old.st_mode & 07777U);
        }
        if (::fsync(file.number()) != 0)
            failToWrite(target_);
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

void replaceFiles(const std::vector<FileContent>& files) {
    // Everything that can fill the disk or be refused happens before the first rename.
    std::list<StagedFile> staged;
    std::list<StagedFile> backups;
    for (const FileContent& file : files) {
        const fs::path target = canonicalPath(file.path);
        staged.emplace_back(target).writeAsDocument(file.bytes);
        const StagedFile& backup = backups.emplace_back(target);
        if (files.size() > 1 && isFile(target))
            backup.writeAsDocument(readFile(target));
    }
    auto backup = backups.begin();
    for (const StagedFile& file : staged) {
        if (!file.moveIntoPlace()) {
            const int error = errno;
            for (auto done = backups.begin(); done != backup; ++done)
                if (!done->moveIntoPlace() && !isFile(done->path()))
                    ::unlink(done->target().c_str()); // it had no earlier content
            failToWrite(file.target(), error);
        }
        ++backup;
    }
    for (const StagedFile& file : staged)
        ::fsync(OpenFile(file.target().parent_path(), O_RDONLY | O_DIRECTORY).number());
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

fs::path canonicalPath(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path canonical = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : canonical;
}

} // namespace rigsight
