#include "widgets/common/long_job.h"

#include "core/base/threads/parallel.h"
#include "widgets/common/controls.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QProgressBar>

#include <future>

namespace rigsight {
namespace {

/// The progress dialog. After Cancel it stays open until the job has actually stopped.
class WaitDialog : public QDialog {
public:
    WaitDialog(const QString& title, Job& job, const std::function<bool()>& finished)
        : QDialog(QApplication::activeWindow()), job_(job) {
        setObjectName("wait");
        setWindowTitle("Rigsight");
        setMinimumWidth(320);
        auto* bar = new QProgressBar;
        bar->setTextVisible(false);
        cancel_->setAutoDefault(false);
        auto* column = new QVBoxLayout(this);
        column->addWidget(plainLabel(title + "…"));
        column->addWidget(bar);
        column->addWidget(cancel_, 0, Qt::AlignRight);
        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, [this, bar, finished] {
            showProgress(*bar, job_);
            if (finished())
                accept();
        });
        timer->start(30);
    }

    void reject() override {
        job_.cancelled = true;
        cancel_->setEnabled(false);
    }

private:
    Job& job_;
    QPushButton* cancel_ = newButton("", "Cancel", [this] { reject(); });
};

} // namespace

std::optional<Diagnostic> attemptJob(Job& job, const std::function<void()>& work) try {
    const JobScope scope(job);
    work();
    throwIfCancelled();
    return std::nullopt;
} catch (const Cancelled&) {
    return Diagnostic{.severity = Severity::Note, .code = "cancelled", .message = "cancelled"};
} catch (const std::exception& error) {
    return diagnosticOf(error);
}

std::optional<Diagnostic> runLongJob(const QString& title, const std::function<void()>& work,
                                     QObject* stillHeard) {
    using namespace std::chrono_literals;
    Job job;
    auto outcome = std::async(std::launch::async, [&] { return attemptJob(job, work); });
    for (const QDeadlineTimer patience(400ms);
         stillHeard && !patience.hasExpired() && outcome.wait_for(2ms) != std::future_status::ready;) {
        QCoreApplication::sendPostedEvents(stillHeard, QEvent::MetaCall);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    }
    if (outcome.wait_for(stillHeard ? 0ms : 400ms) != std::future_status::ready)
        WaitDialog(title, job, [&] { return outcome.wait_for(0s) == std::future_status::ready; }).exec();
    return outcome.get();
}

void showProgress(QProgressBar& bar, const Job& job) {
    const size_t total = job.total;
    const size_t done = job.done;
    bar.setRange(0, done > 0 && done < total ? 100 : 0);
    bar.setValue(total > 0 ? static_cast<int>(100 * done / total) : 0);
}

} // namespace rigsight
