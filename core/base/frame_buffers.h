#pragma once

// Keeps the memory of one frame's images for the next frame.

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace rigsight {

/// Stops glibc from returning large buffers to the kernel, for the whole process. Each frame frees and
/// allocates the same ones, and faulting them in again would cost more than some render passes.
inline void keepFrameBuffers() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

} // namespace rigsight
