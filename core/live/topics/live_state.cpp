#include "core/live/topics/live_state.h"

namespace rigsight {

LiveMoment LiveState::unlockedAt(double seconds) const {
    LiveMoment moment = moment_;
    const double passed = seconds - momentSeconds_;
    moment.overrides.time += playing_ ? passed : 0;
    for (auto& entry : moment.overrides.twists)
        entry.second.since -= playing_ ? 0 : passed;
    return moment;
}

LiveMoment LiveState::at(double seconds) const {
    const std::scoped_lock lock(mutex_);
    return unlockedAt(seconds);
}

void LiveState::change(const std::function<void(LiveMoment&)>& change) {
    const std::scoped_lock lock(mutex_);
    const double seconds = now();
    LiveMoment moment = unlockedAt(seconds);
    change(moment);
    moment_ = std::move(moment);
    momentSeconds_ = seconds;
}

void LiveState::setTime(double seconds, bool playing) {
    change([&](LiveMoment& moment) {
        for (auto& entry : moment.overrides.twists)
            entry.second.since += seconds - moment.overrides.time;
        moment.overrides.time = seconds;
        playing_ = playing;
    });
}

void LiveState::report(const Diagnostics& problems) {
    constexpr size_t most = 200;
    const std::scoped_lock lock(mutex_);
    for (const Diagnostic& problem : problems)
        if (problems_.size() < most)
            problems_.add(problem);
}

void LiveState::warn(const Diagnostic& problem, const std::string& consequence) {
    Diagnostics one;
    one.warning(problem.where, problem.code, consequence + ": " + problem.message);
    report(one);
}

Diagnostics LiveState::takeProblems() {
    const std::scoped_lock lock(mutex_);
    Diagnostics fresh;
    for (; taken_ < problems_.size(); ++taken_)
        fresh.add(problems_[taken_]);
    return fresh;
}

} // namespace rigsight
