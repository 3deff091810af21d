#include "core/base/threads/priority.h"

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <utility>

namespace rigsight {
namespace {

/// On Linux, each thread has a priority of its own, under its id.
std::atomic<pid_t> favouredThread = 0;

} // namespace

void favourThisThread() {
    favouredThread = ::gettid();
}

void yieldToFavouredThread() {
    constexpr int addedNiceness = 7; // about a sixth of a core that it has to share
    thread_local bool isSettled = false;
    const pid_t favoured = favouredThread;
    if (favoured != 0 && !std::exchange(isSettled, true) && favoured != ::gettid())
        ::setpriority(PRIO_PROCESS, ::gettid(), ::getpriority(PRIO_PROCESS, favoured) + addedNiceness);
}

} // namespace rigsight
