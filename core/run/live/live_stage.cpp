#include "core/run/live/live_stage.h"

namespace rigsight {

LiveMoment LiveStage::unlockedAt(double seconds) const {
    LiveMoment moment = moment_;
    const double passed = seconds - momentSeconds_;
    moment.overrides.time += playing_ ? passed : 0;
    for (auto& entry : moment.overrides.glides)
        entry.second.since -= playing_ ? 0 : passed;
    return moment;
}

LiveMoment LiveStage::at(double seconds) const {
    const std::scoped_lock lock(mutex_);
    return unlockedAt(seconds);
}

void LiveStage::change(const std::function<void(LiveMoment&)>& change) {
    const std::scoped_lock lock(mutex_);
    const double seconds = now();
    LiveMoment moment = unlockedAt(seconds);
    change(moment);
    moment_ = std::move(moment);
    momentSeconds_ = seconds;
}

void LiveStage::setTime(double seconds, bool playing) {
    change([&](LiveMoment& moment) {
        for (auto& entry : moment.overrides.glides)
            entry.second.since += seconds - moment.overrides.time;
        moment.overrides.time = seconds;
        playing_ = playing;
    });
}

void LiveStage::report(const Diagnostics& problems) {
    constexpr size_t most = 200;
    const std::scoped_lock lock(mutex_);
    for (const Diagnostic& problem : problems)
        if (problems_.size() < most)
            problems_.add(problem);
}

void LiveStage::warn(const Diagnostic& problem, const std::string& consequence) {
    Diagnostics one;
    one.warning(problem.where, problem.code, consequence + ": " + problem.message);
    report(one);
}

Diagnostics LiveStage::takeProblems() {
    const std::scoped_lock lock(mutex_);
    Diagnostics fresh;
    for (; taken_ < problems_.size(); ++taken_)
        fresh.add(problems_[taken_]);
    return fresh;
}

} // namespace rigsight
