#include "core/base/threads/priority.h"

#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace rigsight {
namespace {

thread_local bool priorityLowered = false;

} // namespace

void lowerThreadPriority() {
    constexpr int addedNiceness = 7; // about a sixth of a core that it has to share
    // On Linux each thread has a priority of its own, and the process's id names the main thread.
    if (!std::exchange(priorityLowered, true))
        ::setpriority(PRIO_PROCESS, ::gettid(), ::getpriority(PRIO_PROCESS, ::getpid()) + addedNiceness);
}

bool isThreadPriorityLowered() {
    return priorityLowered;
}

} // namespace rigsight
