#include "core/base/threads/parallel.h"
#include "core/base/threads/pause.h"

#include <gtest/gtest.h>

#include <future>

namespace rigsight {
namespace {

using namespace std::chrono_literals;

std::future<void> loopOnAnotherThread() {
    return std::async(std::launch::async, [] { parallelFor(100, [](size_t) {}); });
}

TEST(LoopPause, HoldsOtherThreadsUntilItEnds) {
    std::future<void> other;
    {
        const LoopPause pause(1h);
        other = loopOnAnotherThread();
        EXPECT_EQ(other.wait_for(50ms), std::future_status::timeout);
    }
    EXPECT_EQ(other.wait_for(1min), std::future_status::ready);
}

TEST(LoopPause, LetsThreadsGoOnAfterItsLimit) {
    const LoopPause pause(10ms);
    EXPECT_EQ(loopOnAnotherThread().wait_for(1min), std::future_status::ready);
}

} // namespace
} // namespace rigsight
