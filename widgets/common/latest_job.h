#pragma once

// Background work in which each request supersedes the previous one.

#include "widgets/common/controls.h"

namespace rigsight {

struct Diagnostic;
struct Job;

/// Runs work off the UI thread, and delivers only the result of the latest request.
class LatestJob : public QObject {
public:
    /// The callback that the work returns. It runs on the UI thread to show the result.
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery()>;

    explicit LatestJob(std::function<void(const Diagnostic&)> onFailure);
    ~LatestJob() override;

    /// Cancels the previous request, and starts `work` after a delay that lets the previews use the cores
    /// first. `work` must own all the data that it reads.
    void request(int pauseMilliseconds, Work work);
    /// Cancels the current request. Neither its result nor its failure is delivered.
    void cancel();

private:
    void start();

    std::function<void(const Diagnostic&)> onFailure_;
    Work work_;
    std::shared_ptr<Job> job_;
    Delay pause_{0, [this] { start(); }};
};

} // namespace rigsight
