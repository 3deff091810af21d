#include "core/base/diagnostic.h"
#include "core/base/threads/child_process.h"
#include "tests/support/scratch.h"

#include <latch>
#include <mutex>
#include <thread>

namespace rigsight {
namespace {

constexpr ResourceLimits oneSecond{1, size_t{512} << 20U};

std::string codeOfFailureIn(const std::function<std::string()>& job) {
    try {
        return "none, but " + runIsolated(job, oneSecond, "crashed");
    } catch (const Failure& failure) {
        return failure.diagnostic().code;
    }
}

TEST(Isolation, AJobThatFailsCrashesOrSpinsIsAFailureHere) {
    EXPECT_EQ(codeOfFailureIn([]() -> std::string { throw Failure({}, "its-own", "no"); }), "its-own");
    EXPECT_EQ(codeOfFailureIn([]() -> std::string { std::abort(); }), "crashed");
    EXPECT_EQ(codeOfFailureIn([]() -> std::string {
                  for (std::atomic<unsigned> turns = 0;;)
                      ++turns;
              }),
              "crashed");
}

TEST(Isolation, AChildBornWithAHeldLockIsReplaced) {
    const Scratch scratch;
    std::mutex lock;
    std::latch held(1);
    const std::jthread holder([&] {
        const std::scoped_lock guard(lock);
        held.count_down();
        while (!fs::exists(scratch.folder() / "born"))
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
    held.wait();
    const auto job = [&] {
        const bool first = fs::create_directory(scratch.folder() / "born");
        const std::scoped_lock guard(lock);
        return std::string(first ? "the first child" : "a later child");
    };
    EXPECT_EQ(runIsolated(job, oneSecond, "crashed"), "a later child");
}

} // namespace
} // namespace rigsight
