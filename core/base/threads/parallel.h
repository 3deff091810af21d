#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>

namespace rigsight {

/// Calls `work(i)` for each i below `count`, on all cores and in no fixed order.
/// Denormal floats are flushed to zero inside `work`, on every thread alike.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

/// Calls `work(i)` for each i below `count`, in runs long enough for work as small as one pixel's.
template <typename Work>
void parallelForEach(size_t count, Work work) {
    constexpr size_t run = 8192;
    parallelFor((count + run - 1) / run, [&](size_t number) {
        for (size_t i = number * run, end = std::min(count, i + run); i < end; ++i)
            work(i);
    });
}

/// Not a `std::exception`, so that nothing on the way takes it for a fault.
struct Cancelled {};

/// What a long job shares with whoever waits for it.
struct Job {
    std::atomic<bool> cancelled = false;
    std::atomic<size_t> done = 0, total = 0; ///< In steps. The total grows as more work comes to light.
};

/// While it lives, a `parallelFor` on this thread counts its steps in the job, and throws `Cancelled` soon
/// after the job is.
class JobScope {
public:
    explicit JobScope(Job& job);
    ~JobScope();
    JobScope(const JobScope&) = delete;
    JobScope& operator=(const JobScope&) = delete;

private:
    Job* outer_;
};

void throwIfCancelled();
/// For a job's steps that run one after another.
void countSteps(size_t done, size_t added);

/// Caps the threads of `parallelFor`, and of the libraries that share its pool, while it lives.
class ThreadLimit {
public:
    /// 0 leaves all cores in use.
    explicit ThreadLimit(int threads);

private:
    std::shared_ptr<void> control_;
};

} // namespace rigsight
