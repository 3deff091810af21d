#include "widgets/common/latest_job.h"

#include "core/base/threads/parallel.h"
#include "core/base/threads/priority.h"
#include "widgets/common/job_pool.h"
#include "widgets/common/long_job.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace rigsight {

LatestJob::LatestJob(std::function<void(const Diagnostic&)> onFailure)
    : onFailure_(std::move(onFailure)), job_(std::make_shared<Job>()) {}

LatestJob::~LatestJob() {
    job_->cancelled = true;
}

void LatestJob::cancel() {
    std::exchange(job_, std::make_shared<Job>())->cancelled = true;
    pause_.stop();
}

void LatestJob::request(int pauseMilliseconds, Work work) {
    cancel();
    work_ = std::move(work);
    if (pauseMilliseconds > 0)
        pause_.start(pauseMilliseconds);
    else
        start();
}

void LatestJob::start() {
    auto* watcher = new QFutureWatcher<Delivery>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, job = job_] {
        watcher->deleteLater();
        if (job == job_)
            watcher->result()();
    });
    watcher->setFuture(
        QtConcurrent::run(jobPool(), [work = std::move(work_), onFailure = onFailure_, job = job_] {
            lowerThreadPriority();
            Delivery delivery;
            if (const auto failure = attemptJob(*job, [&] { delivery = work(); }))
                delivery = [onFailure, failure] { onFailure(*failure); };
            return delivery;
        }));
}

} // namespace rigsight
