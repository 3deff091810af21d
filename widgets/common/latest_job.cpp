#include "widgets/common/latest_job.h"

#include "core/base/threads/parallel.h"
#include "widgets/common/long_job.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace rigsight {

LatestJob::LatestJob(std::function<void(const Diagnostic&)> onFailure, QObject* parent)
    : QObject(parent), onFailure_(std::move(onFailure)), job_(std::make_shared<Job>()) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &LatestJob::start);
}

LatestJob::~LatestJob() {
    job_->cancelled = true;
}

void LatestJob::cancel() {
    std::exchange(job_, std::make_shared<Job>())->cancelled = true;
    pause_.stop();
}

void LatestJob::request(Work work, int pauseMilliseconds) {
    cancel();
    work_ = std::move(work);
    pause_.start(pauseMilliseconds);
}

void LatestJob::start() {
    auto* watcher = new QFutureWatcher<Delivery>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, job = job_] {
        watcher->deleteLater();
        if (job == job_)
            watcher->result()();
    });
    watcher->setFuture(QtConcurrent::run([work = std::move(work_), onFailure = onFailure_, job = job_] {
        Delivery delivery;
        if (const auto failure = attemptJob(*job, [&] { delivery = work(); }))
            delivery = [onFailure, failure] { onFailure(*failure); };
        return delivery;
    }));
}

} // namespace rigsight
