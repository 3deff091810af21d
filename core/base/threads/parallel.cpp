#include "core/base/threads/parallel.h"

#include "core/base/threads/priority.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#ifdef __SSE2__
#include <xmmintrin.h>

#endif

#include <exception>
#include <utility>

namespace rigsight {
namespace {

#ifdef __SSE2__
/// Denormals slow ray traversal many times over.
class FlushToZero {
public:
    FlushToZero() { _mm_setcsr(saved_ | flushAndTreatAsZero); }
    ~FlushToZero() { _mm_setcsr(saved_); }

private:
    static constexpr unsigned flushAndTreatAsZero = 0x8040;
    unsigned saved_ = _mm_getcsr();
};
#else
struct FlushToZero {};
#endif

thread_local Job* currentJob = nullptr;

} // namespace

JobScope::JobScope(Job& job) : outer_(std::exchange(currentJob, &job)) {}

JobScope::~JobScope() {
    currentJob = outer_;
}

Job* runningJob() {
    return currentJob;
}

void throwIfCancelled() {
    if (currentJob && currentJob->cancelled)
        throw Cancelled();
}

void countSteps(size_t done, size_t added) {
    if (currentJob) {
        currentJob->total += added;
        currentJob->done += done;
    }
    throwIfCancelled();
}

void parallelFor(size_t count, const std::function<void(size_t)>& work) {
    Job* job = currentJob;
    countSteps(0, count);
    // No exception may reach TBB. It would cancel the loop, and to do so it follows the parents of every task
    // group in the process. An Embree scene keeps its group after the loop that built it has ended, so that
    // group's parent is then freed stack memory.
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const bool inBackground = isThreadPriorityLowered();
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count), [&](const tbb::blocked_range<size_t>& range) {
        [[maybe_unused]] const FlushToZero flush;
        if (inBackground)
            lowerThreadPriority();
        try {
            for (size_t i = range.begin(); i != range.end() && !failed && !(job && job->cancelled); ++i)
                work(i);
        } catch (...) {
            if (!failed.exchange(true))
                failure = std::current_exception();
        }
        if (job)
            job->done += range.size();
    });
    if (failure)
        std::rethrow_exception(failure);
    throwIfCancelled();
}

ThreadLimit::ThreadLimit(int threads) {
    if (threads > 0)
        control_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                         static_cast<size_t>(threads));
}

} // namespace rigsight
