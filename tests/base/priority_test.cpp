#include "core/base/threads/parallel.h"
#include "core/base/threads/priority.h"

#include <gtest/gtest.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <thread>

namespace rigsight {
namespace {

/// The niceness of the thread that runs each step of a loop, which is slow enough to be shared out.
std::vector<int> nicenessInALoop() {
    std::vector<int> found(20);
    parallelFor(found.size(), [&](size_t i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        found[i] = ::getpriority(PRIO_PROCESS, 0);
    });
    return found;
}

[[noreturn]] void exitWithWhetherOnlyBackgroundLoopsGiveWay() {
    const int normal = ::getpriority(PRIO_PROCESS, 0);
    const std::vector<int> before = nicenessInALoop();
    std::vector<int> after;
    std::thread([&] {
        lowerThreadPriority();
        after = nicenessInALoop();
    }).join();
    const bool right =
        before == std::vector(20, normal) && after == std::vector(20, std::min(normal + 7, 19));
    std::_Exit(right && ::getpriority(PRIO_PROCESS, 0) == normal ? 0 : 1);
}

TEST(Priority, LowersOnlyTheThreadsWithThatName) {
    const auto nicenessOf = [](const char* name) {
        int found = 0;
        std::thread([&] {
            ::pthread_setname_np(::pthread_self(), name);
            lowerPriorityOfThreadsNamed("painter-");
            found = ::getpriority(PRIO_PROCESS, 0);
        }).join();
        return found;
    };
    const int normal = ::getpriority(PRIO_PROCESS, 0);
    EXPECT_EQ(nicenessOf("painter-1"), std::min(normal + 7, 19));
    EXPECT_EQ(nicenessOf("other"), normal);
}

// In a process of its own, because a priority cannot be raised again.
TEST(Priority, ALoweredThreadLowersTheWorkersOfItsLoops) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exitWithWhetherOnlyBackgroundLoopsGiveWay(), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace rigsight
