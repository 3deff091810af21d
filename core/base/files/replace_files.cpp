// Replacing several files, all or none. No system call does that, so the old contents are kept until the last
// file is in place, and three things can put them back: this process after an error, a watchdog process if
// this one is killed, and the next run after a power cut.

#include "core/base/diagnostic.h"
#include "core/base/files/digest.h"
#include "core/base/files/file_streams.h"
#include "core/base/files/files.h"
#include "core/base/files/input_guard.h"
#include "core/base/files/save_watchdog.h"
#include "core/base/installation.h"
#include "core/base/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <list>
#include <optional>
#include <set>
#include <thread>
#include <utility>

namespace rigsight {
namespace {

struct Replacement {
    fs::path target;
    fs::path staged; ///< Holds the new content. Empty for a file with hard links, which is written in place.
    fs::path backup; ///< Holds the old content. Empty for a new file.
    std::string newDigest;
};

/// One rename is all or nothing by itself, so nothing has to be ready to undo it.
bool isOneRename(const std::vector<Replacement>& files) {
    return files.size() == 1 && !files[0].staged.empty();
}

void writeInPlace(const fs::path& path, std::string_view bytes) {
    // The file is truncated last, so that the old content can still be restored if the disk is full.
    FileWriter writer(path, path, fs::file_size(path));
    writer.overwrite(0, bytes);
    if (::truncate(path.c_str(), std::ssize(bytes)) != 0)
        failToWrite(path);
    syncFile(path);
}

/// Writes `bytes` to `path` with the owner and permissions of `target`.
void stage(const fs::path& path, const fs::path& target, std::string_view bytes) {
    FileWriter writer(path, target);
    if (struct stat old{}; ::stat(target.c_str(), &old) == 0) {
        // Only root may change a file's owner; for anyone else the new file stays theirs.
        [[maybe_unused]] const int owned = ::chown(path.c_str(), old.st_uid, old.st_gid);
        ::chmod(path.c_str(), old.st_mode & 07777U);
    }
    writer.overwrite(0, bytes);
    syncFile(path);
}

void restore(const Replacement& file) {
    if (file.staged.empty())
        writeInPlace(file.target, readFile(file.backup));
    else if (isFile(file.staged))
        return; // it has not been replaced
    else if (file.backup.empty())
        ::unlink(file.target.c_str());
    else if (::rename(file.backup.c_str(), file.target.c_str()) != 0)
        failToWrite(file.target);
}

void removeTemporaries(const std::vector<Replacement>& files) {
    for (const Replacement& file : files)
        for (const fs::path& path : {file.staged, file.backup})
            ::unlink(path.c_str());
}

Replacement replacementFor(const FileContent& file) {
    Replacement replacement{.target = canonicalPath(file.path), .newDigest = Digest().add(file.bytes).text()};
    refuseIfInput(file.path);
    struct stat old{};
    const bool exists = ::stat(replacement.target.c_str(), &old) == 0 && S_ISREG(old.st_mode);
    // A rename would get past a read-only file, which its owner has marked on purpose.
    if (exists && ((old.st_mode & 0222U) == 0 || ::access(replacement.target.c_str(), W_OK) != 0))
        failToWrite(replacement.target, EACCES);
    if (exists)
        replacement.backup = stagingPathFor(replacement.target);
    if (!exists || old.st_nlink == 1)
        replacement.staged = stagingPathFor(replacement.target);
    return replacement;
}

/// An open file that its destructor unlocks. Closing is not enough, because the watchdog has it open too.
struct Lock : OpenFile {
    using OpenFile::OpenFile;
    ~Lock() { ::flock(number(), LOCK_UN); }
};

/// Takes locks that make other saves to the same files wait. A lock on a file would be lost when the file is
/// replaced by a rename, so its folder is locked instead.
std::list<Lock> lockAll(const std::vector<Replacement>& files) {
    using namespace std::chrono_literals;
    std::set<fs::path> paths; // sorted, so that processes lock in one order and cannot deadlock
    for (const Replacement& file : files)
        paths.insert(file.staged.empty() ? file.target : file.target.parent_path());
    std::list<Lock> locks;
    const auto deadline = std::chrono::steady_clock::now() + 10s;
    for (const fs::path& path : paths) {
        const int number = locks.emplace_back(path, O_RDONLY).number();
        while (::flock(number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            if (std::chrono::steady_clock::now() > deadline)
                throw Failure({path.string()}, "folder-busy",
                              "another program is writing here; nothing was saved");
            std::this_thread::sleep_for(2ms);
        }
    }
    return locks;
}

/// A journal that lists a save's files, kept in the user's state folder during the save. It is not kept
/// beside the files, because a downloaded model could then include a forged journal that names any file.
class SaveRecord {
public:
    SaveRecord()
        : path_(userState().empty() ? fs::path() : stagingPathFor(folder() / "record").replace_extension()) {}

    static fs::path folder() { return userState() / "saving"; }

    /// Writes the journal. A user with no state folder can still save, but a save that a power cut interrupts
    /// cannot then be rolled back.
    void write(const std::vector<Replacement>& files) try {
        if (path_.empty() || isOneRename(files))
            return;
        createFolder(folder());
        ::flock(lock_.emplace(path_, O_RDONLY | O_CREAT).number(), LOCK_EX);
        FileWriter writer(path_, path_);
        for (const Replacement& file : files)
            for (const std::string& field :
                 {file.target.string(), file.staged.string(), file.backup.string(), file.newDigest})
                writer.add(field + '\0');
        writer.flush();
        syncFile(path_);
        syncFile(folder());
    } catch (const Failure&) {
        remove();
    }

    void remove() const {
        if (::unlink(path_.c_str()) == 0)
            ::fsync(OpenFile(folder(), O_RDONLY).number());
    }

    static std::vector<Replacement> read(const fs::path& path) {
        const std::string text = readFile(path);
        const std::vector<std::string_view> fields = split(text, '\0');
        std::vector<Replacement> files;
        for (size_t i = 0; i + 4 < fields.size(); i += 4)
            files.push_back({fields[i], fields[i + 1], fields[i + 2], std::string(fields[i + 3])});
        return files;
    }

private:
    fs::path path_;
    std::optional<OpenFile> lock_; ///< Tells other processes that this save is alive.
};

/// Cleans up after a save. If it stopped between renames (`halfDone`), the old contents are restored first.
void finish(const std::vector<Replacement>& files, const SaveRecord& record, bool halfDone) {
    if (halfDone)
        std::ranges::for_each(files, restore);
    record.remove();
    removeTemporaries(files);
}

std::atomic<bool> watchesSingleFiles = true;

/// A child process that calls `finish` if this process dies during the save. It shares this process's locks.
class Watchdog {
public:
    enum class Phase : char { Staging, Renaming, Saved, Finished };

    Watchdog(const std::vector<Replacement>& files, const SaveRecord& record) {
        if (isOneRename(files) && !watchesSingleFiles)
            return;
        std::array<int, 2> ends{-1, -1};
        child_ = ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? ::fork() : -1;
        if (child_ == 0) {
            ::close(ends[1]);
            watch(ends[0], files, record);
        }
        ::close(ends[0]);
        socket_ = ends[1];
    }
    ~Watchdog() {
        enter(Phase::Finished);
        ::close(socket_);
        // The copy of a large process takes tens of milliseconds to end, which the save need not wait for.
        if (child_ > 0)
            std::thread([child = child_] {
                while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
                }
            }).detach();
    }
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;

    void enter(Phase phase) {
        phase_ = phase;
        ::send(socket_, &phase, 1, MSG_NOSIGNAL);
    }
    Phase phase() const { return phase_; }

private:
    [[noreturn]] static void watch(int socket, const std::vector<Replacement>& files,
                                   const SaveRecord& record) try {
        ::setsid(); // or Ctrl-C would end both
        Phase phase = Phase::Staging;
        for (ssize_t got = 1; phase != Phase::Finished && (got > 0 || (got < 0 && errno == EINTR));)
            got = ::read(socket, &phase, 1);
        if (phase != Phase::Finished)
            finish(files, record, phase == Phase::Renaming);
        ::_exit(0);
    } catch (...) {
        ::_exit(1); // the record and the backups stay for the next run
    }

    pid_t child_ = -1;
    int socket_ = -1;
    Phase phase_ = Phase::Staging;
};

void moveIntoPlace(const std::vector<Replacement>& files, const std::vector<FileContent>& contents) {
    std::set<fs::path> folders;
    for (size_t i = 0; const Replacement& file : files) {
        if (const std::string& bytes = contents[i++].bytes; file.staged.empty())
            writeInPlace(file.target, bytes);
        else if (::rename(file.staged.c_str(), file.target.c_str()) != 0)
            failToWrite(file.target);
        folders.insert(file.target.parent_path());
    }
    for (const fs::path& folder : folders)
        syncFile(folder);
}

} // namespace

void replaceFiles(const std::vector<FileContent>& files, const std::function<void()>& check) {
    if (files.empty())
        return;
    std::vector<Replacement> replacements(files.size());
    std::ranges::transform(files, replacements.begin(), replacementFor);
    const std::list<Lock> locks = lockAll(replacements);
    if (check)
        check();

    SaveRecord record;
    Watchdog watchdog(replacements, record);
    try {
        // Everything that can fill the disk or be refused happens before the first rename.
        for (size_t i = 0; const Replacement& file : replacements) {
            if (const std::string& bytes = files[i++].bytes; !file.staged.empty())
                stage(file.staged, file.target, bytes);
            if (!file.backup.empty())
                stage(file.backup, file.target, readOutputFile(file.target));
        }
        record.write(replacements);
        watchdog.enter(Watchdog::Phase::Renaming);
        moveIntoPlace(replacements, files);
        watchdog.enter(Watchdog::Phase::Saved);
    } catch (...) {
        finish(replacements, record, watchdog.phase() == Watchdog::Phase::Renaming);
        throw;
    }
    finish(replacements, record, false);
}

Diagnostics undoInterruptedSaves() {
    Diagnostics notes;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(userState().empty() ? "" : SaveRecord::folder(), error)) {
        const OpenFile lock(entry.path(), O_RDONLY);
        if (::flock(lock.number(), LOCK_EX | LOCK_NB) != 0 || !isFile(entry.path()) ||
            entry.file_size(error) == 0)
            continue;
        try {
            std::vector<Replacement> files = SaveRecord::read(entry.path());
            for (Replacement& file : files) {
                const std::string digest = isFile(file.target) ? Digest().addFile(file.target).text() : "";
                if (digest == file.newDigest) {
                    restore(file);
                    notes.note({file.target.string()}, "save-undone",
                               "a save was interrupted, so this file is back as it was");
                } else if (isFile(file.backup) && digest != Digest().addFile(file.backup).text()) {
                    notes.warning(
                        {file.target.string()}, "save-interrupted",
                        "a save was interrupted, and the file has changed since; what it held before is in " +
                            std::exchange(file.backup, {}).string());
                }
            }
            removeTemporaries(files);
        } catch (const Failure& failure) {
            notes.warning(failure.diagnostic().where, "save-interrupted",
                          "an interrupted save cannot be undone: " + failure.diagnostic().message);
        }
        fs::remove(entry.path(), error);
    }
    return notes;
}

void skipWatchdogForSingleFiles() {
    watchesSingleFiles = false;
}

} // namespace rigsight
