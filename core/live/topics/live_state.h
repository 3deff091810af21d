#pragma once

#include "core/live/topics/live_plan.h"

#include <chrono>
#include <mutex>

namespace rigsight {

/// What the publishing threads share: the clock, the world as it is now, and the problems met.
class LiveState {
public:
    using Clock = std::chrono::steady_clock;

    /// In seconds since publishing began.
    double now() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
    Clock::time_point when(double seconds) const {
        return start_ + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    }

    LiveMoment at(double seconds) const;
    /// `change` is given the present moment. Commanded motion keeps to the clock, whatever the motion's time
    /// does.
    void change(const std::function<void(LiveMoment&)>& change);
    /// Sets the time of the world's own motion, and whether that runs on from now.
    void setTime(double seconds, bool playing);

    /// Each is kept once, and none after the first 200.
    void report(const Diagnostics& problems);
    void warn(const Diagnostic& problem, const std::string& consequence);
    /// Those that are new since the last call.
    Diagnostics takeProblems();

private:
    LiveMoment unlockedAt(double seconds) const;

    Clock::time_point start_ = Clock::now();
    mutable std::mutex mutex_;
    LiveMoment moment_;
    double momentSeconds_ = 0; ///< On the clock.
    bool playing_ = true;
    Diagnostics problems_;
    size_t taken_ = 0;
};

} // namespace rigsight
