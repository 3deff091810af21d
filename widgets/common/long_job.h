#pragma once

#include "core/base/diagnostic.h"

#include <QString>

#include <functional>
#include <optional>

class QObject;
class QProgressBar;

namespace rigsight {

struct Job;

/// Runs `work` off the UI thread and waits. When it is slow, a dialog shows progress and offers to cancel,
/// which gives the code `cancelled`. Returns what stopped it, if anything did.
/// Meanwhile `stillHeard` gets its queued calls, and the window shows their results.
std::optional<Diagnostic> runLongJob(const QString& title, const std::function<void()>& work,
                                     QObject* stillHeard = nullptr);

/// Runs `work` here, as that job.
std::optional<Diagnostic> attemptJob(Job& job, const std::function<void()>& work);

/// It sweeps to and fro while the job has no steps to count.
void showProgress(QProgressBar& bar, const Job& job);

} // namespace rigsight
