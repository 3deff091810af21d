#pragma once

// Runs cancellable work while the user waits, with a progress dialog.

#include "core/base/diagnostic.h"

#include <QString>

#include <functional>
#include <optional>

class QObject;
class QProgressBar;

namespace rigsight {

struct Job;

/// Runs `work` off the UI thread and waits for it. After 400 ms a dialog shows progress and a Cancel button.
/// Returns the failure (with the code `cancelled` if cancelled), or `nullopt` on success. While waiting,
/// queued calls to `stillHeard` are still delivered and the window repaints.
std::optional<Diagnostic> runLongJob(const QString& title, const std::function<void()>& work,
                                     QObject* stillHeard = nullptr);

/// Runs `work` on the calling thread with `job` as the current job. Returns the failure, or `nullopt`.
std::optional<Diagnostic> attemptJob(Job& job, const std::function<void()>& work);

/// Shows the job's progress in `bar`, or a busy indicator while the job has no steps to count.
void showProgress(QProgressBar& bar, const Job& job);

} // namespace rigsight
