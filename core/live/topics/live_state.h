#pragma once

// The mutable state that the live publishing threads share.

#include "core/live/topics/live_plan.h"

#include <chrono>
#include <mutex>

namespace rigsight {

/// The clock, the current state of the world, and the problems reported so far. Thread-safe.
class LiveState {
public:
    using Clock = std::chrono::steady_clock;

    /// Returns the clock's time, in seconds since publishing began.
    double now() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
    Clock::time_point when(double seconds) const {
        return start_ + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    }

    LiveMoment at(double seconds) const;
    /// Calls `change` to modify the current moment. Commanded motion follows the clock, even if the keyframed
    /// motion is paused or its time is set.
    void change(const std::function<void(LiveMoment&)>& change);
    /// Sets the time of the world's keyframed motion, and whether that motion plays on from there.
    void setTime(double seconds, bool playing);

    /// Stores problems for `takeProblems`. Duplicates are dropped, and so is everything after the first 200.
    void report(const Diagnostics& problems);
    void warn(const Diagnostic& problem, const std::string& consequence);
    /// Returns the problems that have been reported since the last call.
    Diagnostics takeProblems();

private:
    LiveMoment unlockedAt(double seconds) const;

    Clock::time_point start_ = Clock::now();
    mutable std::mutex mutex_;
    LiveMoment moment_;
    double momentSeconds_ = 0; ///< The clock time at which `moment_` applies.
    bool playing_ = true;
    Diagnostics problems_;
    size_t taken_ = 0;
};

} // namespace rigsight
