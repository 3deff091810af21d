#pragma once

// Streamed reading and writing of files too large for memory, with syncing and locking. Errors throw a
// Failure that names the file and the cause.

#include "core/base/files/files.h"

#include <cerrno>
#include <cstdint>

namespace rigsight {

/// Owns the file descriptor of an open file or folder.
class OpenFile {
public:
    OpenFile(const fs::path& path, int flags);
    ~OpenFile();
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    /// The file descriptor. It is negative, with the cause in `errno`, when the open failed.
    int number() const { return number_; }

private:
    int number_;
};

/// Reads a file at any offset. Thread-safe.
class FileReader {
public:
    /// Only files opened as `Input` are protected by an `InputGuard`.
    enum class Role { Input, Output };

    /// Throws Failure for anything but a readable regular file.
    explicit FileReader(fs::path path, Role role = Role::Input);

    const fs::path& path() const { return path_; }
    uint64_t size() const { return size_; }
    /// Reads `count` bytes from `offset`, or fewer if the file ends first.
    std::string read(uint64_t offset, uint64_t count) const;

private:
    fs::path path_;
    OpenFile file_;
    uint64_t size_ = 0;
};

/// Writes a file through a buffer.
class FileWriter {
public:
    /// Truncates the file at `path` to `kept` bytes and appends from there. Error messages name `shown`.
    FileWriter(const fs::path& path, fs::path shown, uint64_t kept = 0);

    uint64_t size() const { return flushed_ + buffer_.size(); }
    void add(std::string_view bytes);
    void overwrite(uint64_t offset, std::string_view bytes);
    /// Writes out the buffer. The destructor does not flush, so unflushed data is lost.
    void flush();

private:
    void writeAt(uint64_t offset, std::string_view bytes) const;

    fs::path shown_;
    OpenFile file_;
    uint64_t flushed_;
    std::string buffer_;
};

/// Writes a file atomically through `write`, creating its folder if needed.
void streamFile(const fs::path& path, const std::function<void(FileWriter&)>& write);

/// Creates `path` as a hard link to `existing`, or as a copy where a hard link is not possible.
void linkFile(const fs::path& existing, const fs::path& path);

/// Returns a unique path for a hidden temporary file in the folder of `target`.
fs::path stagingPathFor(const fs::path& target);
/// Waits until a file's content, or a folder's list of files, is on the disk.
void syncFile(const fs::path& path);
/// Waits until everything written to the file system that holds `folder` is on the disk.
void syncFileSystemOf(const fs::path& folder);
[[noreturn]] void failToWrite(const fs::path& path, int error = errno);
/// Whether `path` is named like a temporary file from `stagingPathFor`, which a killed write leaves behind.
bool isStagedFile(const fs::path& path);

/// An exclusive advisory lock on a folder. The constructor throws Failure if the folder is already locked.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder);

private:
    OpenFile folder_;
};

} // namespace rigsight
