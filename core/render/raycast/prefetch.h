#pragma once

// Asks the cache for memory that is needed soon.

#include <cstddef>

namespace rigsight {

/// Prefetches `count` values from `first` on. Mark any function that only prefetches `always_inline`.
/// Otherwise GCC finds that it has no effect, and deletes the call.
template <typename Value>
[[gnu::always_inline]] inline void prefetch(const Value* first, size_t count = 1) {
    constexpr size_t cacheLine = 64;
    const auto* bytes = reinterpret_cast<const char*>(first);
    for (size_t byte = 0; byte < count * sizeof(Value); byte += cacheLine)
        __builtin_prefetch(bytes + byte);
    if constexpr (alignof(Value) < cacheLine)
        __builtin_prefetch(bytes + count * sizeof(Value) - 1);
}

} // namespace rigsight
