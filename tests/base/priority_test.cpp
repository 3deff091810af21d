#include "core/base/threads/parallel.h"
#include "core/base/threads/priority.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <thread>

namespace rigsight {
namespace {

int nicenessAfterALoop() {
    parallelFor(1, [](size_t) {});
    return ::getpriority(PRIO_PROCESS, 0);
}

[[noreturn]] void exitWithWhetherOthersYield() {
    const int before = ::getpriority(PRIO_PROCESS, 0);
    favourThisThread();
    int ofChild = 0;
    int ofGrandchild = 0;
    std::thread([&] {
        ofChild = nicenessAfterALoop();
        std::thread([&] { ofGrandchild = nicenessAfterALoop(); }).join();
    }).join();
    std::_Exit(
        nicenessAfterALoop() == before && ofChild == std::min(before + 7, 19) && ofGrandchild == ofChild ? 0
                                                                                                         : 1);
}

// In a process of its own, because a priority cannot be raised again.
TEST(Priority, OtherThreadsYieldOnceToTheFavouredOne) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exitWithWhetherOthersYield(), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace rigsight
