#pragma once

#include <algorithm>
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

/// Caps the threads of `parallelFor`, and of the libraries that share its pool, while it lives.
class ThreadLimit {
public:
    /// 0 leaves all cores in use.
    explicit ThreadLimit(int threads);

private:
    std::shared_ptr<void> control_;
};

} // namespace rigsight
