#include "core/base/threads/pause.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace rigsight {
namespace {

struct PauseState {
    std::atomic<bool> isOn = false;
    std::mutex mutex;
    std::condition_variable ended;
    std::chrono::steady_clock::time_point deadline;
    std::thread::id holder;
} pauseState;

} // namespace

LoopPause::LoopPause(std::chrono::milliseconds limit) {
    const std::scoped_lock lock(pauseState.mutex);
    pauseState.deadline = std::chrono::steady_clock::now() + limit;
    pauseState.holder = std::this_thread::get_id();
    pauseState.isOn = true;
}

LoopPause::~LoopPause() {
    const std::scoped_lock lock(pauseState.mutex);
    pauseState.isOn = false;
    pauseState.ended.notify_all();
}

void waitOutPause() {
    if (!pauseState.isOn.load(std::memory_order_relaxed))
        return;
    std::unique_lock lock(pauseState.mutex);
    // A copy, so that a pause which follows at once does not prolong this wait.
    const auto deadline = pauseState.deadline;
    if (pauseState.holder != std::this_thread::get_id())
        pauseState.ended.wait_until(lock, deadline, [] { return !pauseState.isOn; });
}

} // namespace rigsight
