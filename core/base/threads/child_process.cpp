#include "core/base/threads/child_process.h"

#include "core/base/diagnostic.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <memory>

namespace rigsight {
namespace {

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

// The child's exit statuses.
constexpr int jobDone = 0;
/// The child's output is the error code, a newline and the message.
constexpr int jobFailed = 70;
constexpr int jobLost = 71;
constexpr int jobStalled = 72;

size_t addressSpaceInUse() {
    size_t pages = 0;
    if (const File status(std::fopen("/proc/self/statm", "re"), std::fclose);
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel writes this number
        !status || std::fscanf(status.get(), "%zu", &pages) != 1)
        return RLIM_INFINITY / 2;
    return pages * static_cast<size_t>(::sysconf(_SC_PAGESIZE));
}

/// Exits this process if it uses under a millisecond of processor time in any interval of `patience`.
void exitWhenStalledFor(timeval patience) {
    static std::atomic<int64_t> nanosecondsBefore = 0;
    struct sigaction check{};
    check.sa_flags = SA_RESTART;
    check.sa_handler = [](int) {
        timespec used{};
        ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
        const int64_t nanoseconds = used.tv_sec * 1'000'000'000 + used.tv_nsec;
        if (nanoseconds - nanosecondsBefore.exchange(nanoseconds) < 1'000'000)
            ::_exit(jobStalled);
    };
    ::sigaction(SIGALRM, &check, nullptr);
    ::sigprocmask(SIG_SETMASK, &check.sa_mask, nullptr); // the forking thread may have had it blocked
    const itimerval every{patience, patience};
    ::setitimer(ITIMER_REAL, &every, nullptr);
}

[[noreturn]] void runChild(const std::function<std::string()>& job, ResourceLimits limits, timeval patience,
                           FILE* output) {
    exitWhenStalledFor(patience); // first, since even allocating may stall
    for (const auto& [resource, most] : {std::pair<int, rlim_t>{RLIMIT_CPU, limits.processorSeconds},
                                         {RLIMIT_AS, addressSpaceInUse() + limits.memoryBytes},
                                         {RLIMIT_CORE, 0}}) {
        const rlimit limit{most, most};
        ::setrlimit(resource, &limit);
    }
    ::dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
    std::string bytes;
    int status = jobDone;
    try {
        bytes = job();
    } catch (const std::exception& error) {
        const Diagnostic cause = diagnosticOf(error);
        bytes = cause.code + "\n" + cause.message;
        status = jobFailed;
    } catch (...) {
        status = jobLost;
    }
    const bool written =
        std::fwrite(bytes.data(), 1, bytes.size(), output) == bytes.size() && std::fflush(output) == 0;
    ::_exit(written ? status : jobLost); // the parent's destructors and buffers are not the child's to run
}

} // namespace

std::string runIsolated(const std::function<std::string()>& job, ResourceLimits limits,
                        const std::string& code) {
    const File output(::fdopen(::memfd_create("rigsight-job", MFD_CLOEXEC), "w+"), std::fclose);
    int status = 0;
    // A forked child can inherit a lock that another thread held, such as the C library's while a driver
    // loads, and would deadlock on it. So a stalled child is retried. The last timeout is long enough for a
    // slow network drive.
    for (const timeval patience : {timeval{0, 200'000}, {0, 500'000}, {2, 0}, {30, 0}}) {
        const pid_t child = output ? ::fork() : -1;
        if (child < 0)
            return job(); // running without isolation is better than not running
        if (child == 0)
            runChild(job, limits, patience, output.get());
        while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
        if (!WIFEXITED(status) || WEXITSTATUS(status) != jobStalled)
            break;
        // Discard any output that the stalled child wrote.
        std::ignore = ::ftruncate(::fileno(output.get()), 0);
        ::lseek(::fileno(output.get()), 0, SEEK_SET);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == jobStalled)
        throw Failure({}, code, "reading the file made no progress for 30 s; check that its drive responds");
    if (!WIFEXITED(status) || (WEXITSTATUS(status) != jobDone && WEXITSTATUS(status) != jobFailed))
        throw Failure({}, code, "it is damaged: reading it crashed or did not end");
    std::fseek(output.get(), 0, SEEK_END);
    std::string bytes(static_cast<size_t>(std::ftell(output.get())), '\0');
    std::fseek(output.get(), 0, SEEK_SET);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), output.get()));
    if (WEXITSTATUS(status) == jobFailed)
        throw Failure({}, bytes.substr(0, bytes.find('\n')), bytes.substr(bytes.find('\n') + 1));
    return bytes;
}

} // namespace rigsight
