#include "widgets/session/document_loader.h"

#include "core/base/threads/parallel.h"
#include "core/document/document.h"
#include "widgets/common/job_pool.h"
#include "widgets/common/long_job.h"
#include "widgets/common/text.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace rigsight {

DocumentLoader::~DocumentLoader() {
    if (job_)
        job_->cancelled = true;
}

void DocumentLoader::start(Attempt attempt, const std::function<Document()>& read) {
    if (job_)
        job_->cancelled = true;
    job_ = std::make_shared<Job>();
    running_ = attempt;
    using Outcome = std::pair<Attempt, std::shared_ptr<Document>>;
    auto* watcher = new QFutureWatcher<Outcome>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, job = job_] {
        watcher->deleteLater();
        if (job != job_)
            return;
        job_.reset();
        last_ = watcher->result().first;
        if (last_.failure)
            Q_EMIT refused(*last_.failure);
        else
            Q_EMIT succeeded(watcher->result().second, last_.sameFile);
        Q_EMIT stateChanged();
    });
    watcher->setFuture(QtConcurrent::run(jobPool(), [read, attempt = std::move(attempt), job = job_] {
        Outcome outcome{attempt, nullptr};
        outcome.first.failure = attemptJob(*job, [&] {
            try {
                outcome.second = std::make_shared<Document>(read());
            } catch (const ReadFailure& failure) {
                outcome.first.references = failure.references;
                outcome.first.needs = failure.needs;
                throw;
            }
        });
        return outcome;
    }));
    Q_EMIT started(qt(running_.file));
    Q_EMIT stateChanged();
}

void DocumentLoader::cancel() {
    if (job_)
        std::exchange(job_, nullptr)->cancelled = true;
    Q_EMIT stateChanged();
}

void DocumentLoader::forgetFailure() {
    last_ = {};
    Q_EMIT stateChanged();
}

} // namespace rigsight
