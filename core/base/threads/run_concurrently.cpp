#include "core/base/threads/run_concurrently.h"

#include <tbb/task_group.h>

namespace rigsight {

void runConcurrently(const std::function<void()>& here, const std::function<void()>& meanwhile) {
    // Exceptions are caught inside each task; otherwise TBB would cancel the other task's loops.
    const auto attempt = [](const std::function<void()>& work, std::exception_ptr& thrown) {
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
    };
    std::exception_ptr thrownHere;
    std::exception_ptr thrownMeanwhile;
    tbb::task_group group;
    group.run([&] { attempt(meanwhile, thrownMeanwhile); });
    attempt(here, thrownHere);
    group.wait();
    if (thrownMeanwhile || thrownHere)
        std::rethrow_exception(thrownMeanwhile ? thrownMeanwhile : thrownHere);
}

} // namespace rigsight
