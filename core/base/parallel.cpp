#include "core/base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace rigsight {
namespace {

#if defined(__SSE2__)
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

} // namespace

void parallelFor(size_t count, const std::function<void(size_t)>& work) {
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count), [&](const tbb::blocked_range<size_t>& range) {
        [[maybe_unused]] const FlushToZero flush;
        for (size_t i = range.begin(); i != range.end(); ++i)
            work(i);
    });
}

ThreadLimit::ThreadLimit(int threads) {
    if (threads > 0)
        control_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                         static_cast<size_t>(threads));
}

} // namespace rigsight
