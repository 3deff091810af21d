#pragma once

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

/// Reads documents off the UI thread, one at a time, and keeps what it learnt from one that failed.
class Opener : public QObject {
    Q_OBJECT
public:
    struct Attempt {
        std::string file;
        std::shared_ptr<const ReadOptions> options;
        bool sameFile = false; ///< The open document is being read again.
        std::optional<Diagnostic> failure;
        // What the file had named and asked for when it failed.
        std::vector<Reference> references;
        XacroNeeds needs;
    };

    ~Opener() override;

    /// Takes the place of any that is running.
    void start(Attempt attempt, const std::function<Document()>& read);
    void cancel();
    /// Null unless one is running.
    const Job* job() const { return job_.get(); }
    /// Null unless the last one failed.
    const Attempt* failed() const { return last_.failure ? &last_ : nullptr; }
    /// The one that is running or has failed; otherwise null.
    const Attempt* unsettled() const { return job_ ? &running_ : failed(); }
    void forgetFailure();

Q_SIGNALS:
    void started(const QString& file);
    void succeeded(const std::shared_ptr<rigsight::Document>& document, bool sameFile);
    void refused(const rigsight::Diagnostic& reason);
    /// After each of those, a cancel, and a failure that is forgotten.
    void stateChanged();

private:
    std::shared_ptr<Job> job_;
    Attempt running_;
    Attempt last_;
};

} // namespace rigsight
