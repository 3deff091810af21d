#include "core/base/threads/priority.h"

#include <unistd.h>

#include <atomic>
#include <thread>
#include <tuple>
#include <utility>

namespace rigsight {
namespace {

std::atomic<std::thread::id> favouredThread;

} // namespace

void favourThisThread() {
    favouredThread = std::this_thread::get_id();
}

void yieldToFavouredThread() {
    constexpr int niceness = 7; // about a sixth of a core that it has to share
    thread_local bool hasYielded = false;
    if (const std::thread::id favoured = favouredThread; favoured != std::thread::id() &&
                                                         favoured != std::this_thread::get_id() &&
                                                         !std::exchange(hasYielded, true))
        std::ignore = ::nice(niceness); // on Linux, of this thread alone
}

} // namespace rigsight
