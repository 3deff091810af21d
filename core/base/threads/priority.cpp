#include "core/base/threads/priority.h"

#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <utility>

namespace rigsight {
namespace {

thread_local bool priorityLowered = false;

/// On Linux each thread has a priority of its own, and the process's id names the main thread.
void lowerPriorityOf(pid_t thread) {
    constexpr int addedNiceness = 7; // about a sixth of a core that it has to share
    ::setpriority(PRIO_PROCESS, thread, ::getpriority(PRIO_PROCESS, ::getpid()) + addedNiceness);
}

} // namespace

void lowerThreadPriority() {
    if (!std::exchange(priorityLowered, true))
        lowerPriorityOf(::gettid());
}

bool isThreadPriorityLowered() {
    return priorityLowered;
}

void lowerPriorityOfThreadsNamed(std::string_view prefix) {
    for (std::error_code absent;
         const auto& thread : std::filesystem::directory_iterator("/proc/self/task", absent))
        if (std::string name; std::ifstream(thread.path() / "comm") >> name && name.starts_with(prefix))
            lowerPriorityOf(std::stoi(thread.path().filename()));
}

} // namespace rigsight
