#pragma once

// Opens documents in the background.

#include "core/base/diagnostic.h"
#include "core/resources/reference.h"
#include "core/xacro/xacro_needs.h"

#include <QObject>

#include <memory>
#include <optional>

namespace rigsight {

class Document;
struct Job;
struct ReadOptions;

/// Reads documents off the UI thread, one at a time, and keeps the details of the last failed attempt.
class DocumentLoader : public QObject {
    Q_OBJECT
public:
    struct Attempt {
        std::string file;
        std::shared_ptr<const ReadOptions> options;
        bool sameFile = false; ///< True when the open document is being reread.
        std::optional<Diagnostic> failure;
        // The references, and the xacro arguments and values, that had been met when the read failed.
        std::vector<Reference> references;
        XacroNeeds needs;
    };

    ~DocumentLoader() override;

    /// Runs `read` on a worker thread, cancelling any read in progress.
    void start(Attempt attempt, const std::function<Document()>& read);
    void cancel();
    /// Returns the job of the read in progress, or null if there is none.
    const Job* job() const { return job_.get(); }
    /// Returns the last attempt if it failed, otherwise null.
    const Attempt* failed() const { return last_.failure ? &last_ : nullptr; }
    /// Returns the attempt in progress, or else the last one if it failed, or else null.
    const Attempt* unsettled() const { return job_ ? &running_ : failed(); }
    void forgetFailure();

Q_SIGNALS:
    void started(const QString& file);
    void succeeded(const std::shared_ptr<rigsight::Document>& document, bool sameFile);
    void refused(const rigsight::Diagnostic& reason);
    /// Emitted after each of the three signals above, and by `cancel` and `forgetFailure`.
    void stateChanged();

private:
    std::shared_ptr<Job> job_;
    Attempt running_;
    Attempt last_;
};

} // namespace rigsight
