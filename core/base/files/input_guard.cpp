#include "core/base/files/input_guard.h"

#include "core/base/diagnostic.h"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <set>

namespace rigsight {
namespace {

/// The device and the inode, which are the same through any link.
using FileIdentity = std::pair<dev_t, ino_t>;

std::atomic<bool> guarding = false;
std::mutex inputsMutex;
std::set<FileIdentity> guardedInputs;
/// The process that created the guard. A forked child skips the guard: it writes nothing, and may have
/// inherited the mutex locked.
pid_t guardingProcess = 0;

std::optional<FileIdentity> guardedIdentityOf(const std::filesystem::path& file) {
    struct stat status{};
    if (!guarding || ::getpid() != guardingProcess || ::stat(file.c_str(), &status) != 0)
        return std::nullopt;
    return FileIdentity{status.st_dev, status.st_ino};
}

} // namespace

InputGuard::InputGuard() {
    guardingProcess = ::getpid();
    guarding = true;
}

InputGuard::~InputGuard() {
    const std::scoped_lock lock(inputsMutex);
    guarding = false;
    guardedInputs.clear();
}

void noteInput(const std::filesystem::path& file) {
    if (const auto identity = guardedIdentityOf(file)) {
        const std::scoped_lock lock(inputsMutex);
        guardedInputs.insert(*identity);
    }
}

void refuseIfInput(const std::filesystem::path& output) {
    if (const auto identity = guardedIdentityOf(output))
        if (const std::scoped_lock lock(inputsMutex); guardedInputs.contains(*identity))
            throw Failure(
                {output.string()}, "output-is-input",
                "this file is an input of the command, and is not written over; choose another name");
}

} // namespace rigsight
