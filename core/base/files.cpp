#include "core/base/files.h"

#include "core/base/diagnostic.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <list>

namespace rigsight {
namespace {

[[noreturn]] void failToWrite(const fs::path& path, int error = errno) {
    throw Failure({path.string()}, "file-unwritable",
                  "cannot write the file: " + std::generic_category().message(error));
}

[[noreturn]] void failToRead(const fs::path& path, const std::string& cause) {
    throw Failure({path.string()}, "file-unreadable", "cannot read the file: " + cause);
}

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    ~Descriptor() {
        if (number_ >= 0)
            ::close(number_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }

private:
    int number_;
};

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
        const Descriptor file(path_, O_WRONLY | O_CREAT | O_EXCL);
        if (file.number() < 0)
            failToWrite(target_);
        while (!bytes.empty()) {
            const ssize_t written = ::write(file.number(), bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR)
                failToWrite(target_);
            bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
        }
    }

    void writeAsDocument(std::string_view bytes) const {
        struct stat old{};
        const bool replacing = ::stat(target_.c_str(), &old) == 0;
        // A rename would get past a read-only file, which its owner has marked on purpose.
        if (replacing && ((old.st_mode & 0222U) == 0 || ::access(target_.c_str(), W_OK) != 0))
            failToWrite(target_, EACCES);
        write(bytes);
        const Descriptor file(path_, O_RDONLY);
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
    const Descriptor file(path, O_RDONLY | O_NONBLOCK); // a named pipe must not hang the open
    struct stat status{};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0)
        failToRead(path, std::generic_category().message(errno));
    if (!S_ISREG(status.st_mode))
        failToRead(path, S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    const auto size = static_cast<size_t>(status.st_size);
    if (size > maxBytes)
        throw Failure(
            {path.string()}, "file-too-large",
            fmt::format("the file holds {} MiB; the limit is {} MiB", size >> 20U, maxBytes >> 20U));
    std::string bytes(size, '\0');
    size_t filled = 0;
    while (filled < size) {
        const ssize_t got = ::read(file.number(), bytes.data() + filled, size - filled);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            failToRead(path, std::generic_category().message(errno));
        filled += static_cast<size_t>(std::max<ssize_t>(got, 0));
    }
    bytes.resize(filled);
    return bytes;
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
        ::fsync(Descriptor(file.target().parent_path(), O_RDONLY | O_DIRECTORY).number());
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
