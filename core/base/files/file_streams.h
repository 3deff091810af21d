#pragma once

// Files too large to hold in memory. All of it throws a Failure that names the file and the cause.

#include "core/base/files/files.h"

#include <cerrno>
#include <cstdint>

namespace rigsight {

/// An open file or folder.
class OpenFile {
public:
    OpenFile(const fs::path& path, int flags);
    ~OpenFile();
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    /// Negative, with the cause in `errno`, when it could not be opened.
    int number() const { return number_; }

private:
    int number_;
};

/// Threads may share it.
class FileReader {
public:
    /// An `InputGuard` protects only inputs.
    enum class Role { Input, Output };

    /// Refuses anything but a regular file.
    explicit FileReader(fs::path path, Role role = Role::Input);

    const fs::path& path() const { return path_; }
    uint64_t size() const { return size_; }
    /// Fewer bytes where the file ends first.
    std::string read(uint64_t offset, uint64_t count) const;

private:
    fs::path path_;
    OpenFile file_;
    uint64_t size_ = 0;
};

class FileWriter {
public:
    /// Keeps the first `kept` bytes of the file at `path`, and goes on from there. Failures name `shown`.
    FileWriter(const fs::path& path, fs::path shown, uint64_t kept = 0);

    uint64_t size() const { return flushed_ + buffer_.size(); }
    void add(std::string_view bytes);
    void overwrite(uint64_t offset, std::string_view bytes);
    /// What has not been flushed is lost with the writer.
    void flush();

private:
    void writeAt(uint64_t offset, std::string_view bytes) const;

    fs::path shown_;
    OpenFile file_;
    uint64_t flushed_;
    std::string buffer_;
};

/// The file appears whole or not at all, in a folder that is made if need be.
void streamFile(const fs::path& path, const std::function<void(FileWriter&)>& write);

/// A second name for the same bytes, or a copy where the file system has no such thing.
void linkFile(const fs::path& existing, const fs::path& path);

/// A name beside `target` for a hidden temporary file, which no other write uses.
fs::path stagingPathFor(const fs::path& target);
/// Waits until a file's content, or a folder's list of files, is on the disk.
void syncFile(const fs::path& path);
/// The same for everything that has been written to the file system that holds `folder`.
void syncFileSystemOf(const fs::path& folder);
[[noreturn]] void failToWrite(const fs::path& path, int error = errno);
/// Whether it is what a write that was killed has left behind.
bool isStagedFile(const fs::path& path);

/// Keeps other processes that ask for the same away from a folder.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder);

private:
    OpenFile folder_;
};

} // namespace rigsight
