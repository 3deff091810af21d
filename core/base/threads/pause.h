#pragma once

// Lets the window have all the cores for a moment, as it needs them to draw its 3D view without a GPU.

#include <chrono>

namespace rigsight {

/// While this lives, and for `limit` at most, other threads' parallel loops wait before their next step. The
/// limit keeps a slow view from starving them, and ends a deadlock if this thread should wait for one.
class LoopPause {
public:
    explicit LoopPause(std::chrono::milliseconds limit);
    ~LoopPause();
    LoopPause(const LoopPause&) = delete;
    LoopPause& operator=(const LoopPause&) = delete;
};

/// Returns at once unless another thread holds a `LoopPause`.
void waitOutPause();

} // namespace rigsight
