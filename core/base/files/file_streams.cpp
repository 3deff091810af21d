#include "core/base/files/file_streams.h"

#include "core/base/diagnostic.h"
#include "core/base/files/input_guard.h"

#include <atomic>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace rigsight {
namespace {

[[noreturn]] void refuseReading(const fs::path& path, const std::string& cause) {
    throw Failure({path.string()}, "file-unreadable", "cannot read the file: " + cause);
}

} // namespace

OpenFile::OpenFile(const fs::path& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

OpenFile::~OpenFile() {
    if (number_ >= 0)
        ::close(number_);
}

// O_NONBLOCK keeps the open from hanging on a named pipe.
FileReader::FileReader(fs::path path, Role role)
    : path_(std::move(path)), file_(path_, O_RDONLY | O_NONBLOCK) {
    struct stat status{};
    if (file_.number() < 0 || ::fstat(file_.number(), &status) != 0)
        refuseReading(path_, std::generic_category().message(errno));
    if (!S_ISREG(status.st_mode))
        refuseReading(path_, S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    size_ = static_cast<uint64_t>(status.st_size);
    if (role == Role::Input)
        noteInput(path_);
}

std::string FileReader::read(uint64_t offset, uint64_t count) const {
    std::string bytes(offset < size_ ? std::min(count, size_ - offset) : 0, '\0');
    size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t got = ::pread(file_.number(), bytes.data() + filled, bytes.size() - filled,
                                    static_cast<off_t>(offset + filled));
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            refuseReading(path_, std::generic_category().message(errno));
        filled += static_cast<size_t>(std::max<ssize_t>(got, 0));
    }
    bytes.resize(filled);
    return bytes;
}

FileWriter::FileWriter(const fs::path& path, fs::path shown, uint64_t kept)
    : shown_(std::move(shown)), file_(path, O_WRONLY | O_CREAT), flushed_(kept) {
    if (file_.number() < 0 || ::ftruncate(file_.number(), static_cast<off_t>(kept)) != 0)
        failToWrite(shown_);
}

void FileWriter::writeAt(uint64_t offset, std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written =
            ::pwrite(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0 && errno != EINTR)
            failToWrite(shown_);
        const auto count = static_cast<size_t>(std::max<ssize_t>(written, 0));
        bytes.remove_prefix(count);
        offset += count;
    }
}

void FileWriter::add(std::string_view bytes) {
    constexpr size_t buffered = 1U << 16U;
    if (buffer_.size() + bytes.size() <= buffered) {
        buffer_ += bytes;
        return;
    }
    flush();
    writeAt(flushed_, bytes);
    flushed_ += bytes.size();
}

void FileWriter::overwrite(uint64_t offset, std::string_view bytes) {
    flush();
    writeAt(offset, bytes);
}

void FileWriter::flush() {
    writeAt(flushed_, buffer_);
    flushed_ += buffer_.size();
    buffer_.clear();
}

void streamFile(const fs::path& path, const std::function<void(FileWriter&)>& write) {
    createFolder(path.parent_path());
    writeFileWith(path, [&](const fs::path& staged) {
        FileWriter writer(staged, path);
        write(writer);
        writer.flush();
    });
}

void linkFile(const fs::path& existing, const fs::path& path) {
    writeFileWith(path, [&](const fs::path& staged) {
        if (::link(existing.c_str(), staged.c_str()) != 0)
            FileWriter(staged, path).overwrite(0, readFile(existing, SIZE_MAX));
    });
}

void failToWrite(const fs::path& path, int error) {
    throw Failure({path.string()}, "file-unwritable",
                  "cannot write the file: " + std::generic_category().message(error));
}

void syncFile(const fs::path& path) {
    // Some network file systems cannot sync a folder, and say so with EINVAL.
    if (const OpenFile file(path, O_RDONLY);
        file.number() >= 0 && ::fsync(file.number()) != 0 && errno != EINVAL)
        failToWrite(path);
}

void syncFileSystemOf(const fs::path& folder) {
    if (::syncfs(OpenFile(folder, O_RDONLY).number()) != 0)
        failToWrite(folder);
}

fs::path stagingPathFor(const fs::path& target) {
    static std::atomic<unsigned> serial = 0;
    return target.parent_path() /
           (".rigsight-" + std::to_string(::getpid()) + "-" + std::to_string(serial++) + ".tmp");
}

bool isStagedFile(const fs::path& path) {
    return path.filename().string().starts_with(".rigsight-") && path.extension() == ".tmp";
}

FolderLock::FolderLock(const fs::path& folder) : folder_(folder, O_RDONLY | O_DIRECTORY) {
    // Some cluster file systems have no locks, which is no reason to stop.
    if (::flock(folder_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw Failure({folder.string()}, "folder-busy", "another Rigsight is writing into this folder");
}

} // namespace rigsight
