#include "core/base/isolation.h"

#include "core/base/diagnostic.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>

namespace rigsight {
namespace {

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

// The child's exit statuses.
constexpr int jobDone = 0;
constexpr int jobFailed = 70; ///< Its output is the code, a line end and the message.
constexpr int jobLost = 71;

size_t addressSpaceInUse() {
    size_t pages = 0;
    if (const File status(std::fopen("/proc/self/statm", "re"), std::fclose);
        !status || std::fscanf(status.get(), "%zu", &pages) != 1)
        return RLIM_INFINITY / 2;
    return pages * static_cast<size_t>(::sysconf(_SC_PAGESIZE));
}

[[noreturn]] void runChild(const std::function<std::string()>& job, Allowance allowance, FILE* output) {
    // For a wait that uses no processor time. It comes first, since even allocating may be that wait.
    ::alarm(60 + 20 * allowance.processorSeconds);
    for (const auto& [resource, most] : {std::pair<int, rlim_t>{RLIMIT_CPU, allowance.processorSeconds},
                                         {RLIMIT_AS, addressSpaceInUse() + allowance.memoryBytes},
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

std::string runIsolated(const std::function<std::string()>& job, Allowance allowance,
                        const std::string& code) {
    const File output(::fdopen(::memfd_create("rigsight-job", MFD_CLOEXEC), "w+"), std::fclose);
    int status = 0;
    // A child that only waited was born with a lock that another thread held, which is not the job's fault.
    for (int attempt = 0; attempt == 0 || (attempt < 3 && WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
         ++attempt) {
        const pid_t child = output ? ::fork() : -1;
        if (child < 0)
            return job(); // unguarded is better than not at all
        if (child == 0)
            runChild(job, allowance, output.get());
        while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
    }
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
