#pragma once

#include <QObject>
#include <QTimer>

namespace rigsight {

struct Diagnostic;
struct Job;

/// Work that follows the document, off the UI thread. Only the result of the latest request is heard.
class LatestJob : public QObject {
public:
    /// Runs on the UI thread.
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery()>;

    LatestJob(std::function<void(const Diagnostic&)> onFailure, QObject* parent);
    ~LatestJob() override;

    /// `work` must own all that it reads. The pause leaves the cores to the previews first.
    void request(Work work, int pauseMilliseconds);
    /// Nothing more is heard of what was requested.
    void cancel();

private:
    void start();

    std::function<void(const Diagnostic&)> onFailure_;
    Work work_;
    std::shared_ptr<Job> job_;
    QTimer pause_;
};

} // namespace rigsight
