#include "core/base/threads/parallel.h"
#include "core/base/threads/run_concurrently.h"

#include <gtest/gtest.h>

namespace rigsight {
namespace {

// A recording relies on this: a frame is written whole even if the next cannot be rendered.
TEST(Overlap, EachSideFinishesWhateverTheOtherThrows) {
    for (const int threads : {1, 0}) {
        const ThreadLimit limit(threads);
        std::atomic<int> steps = 0;
        const auto work = [&] { parallelFor(5000, [&](size_t) { ++steps; }); };
        const auto fail = [] { throw std::out_of_range("no"); };
        EXPECT_THROW(runConcurrently(work, fail), std::out_of_range);
        EXPECT_THROW(runConcurrently(fail, work), std::out_of_range);
        EXPECT_EQ(steps, 10000);
    }
}

} // namespace
} // namespace rigsight
