#pragma once

// The threads on which the window's short jobs run.

class QThreadPool;

namespace rigsight {

/// Pass this to `QtConcurrent::run`. The 3D view waits for Qt3D's work in Qt's global pool, so it would
/// also wait for any job of ours that held a thread there.
QThreadPool* jobPool();

} // namespace rigsight
