#pragma once

#include "core/base/diagnostic.h"
#include "core/document/edit_consent.h"

#include <QObject>

#include <memory>
#include <optional>

namespace rigsight {

struct Assignment;
class Document;
struct Preview;
class PreviewLoop;
struct ReadOptions;
class Scene;
struct Sensor;
struct World;

/// What is selected, by an id that survives edits.
struct Selection {
    enum class Kind { Nothing, Model, Link, Sensor };

    Kind kind = Kind::Nothing;
    std::string id;

    bool operator==(const Selection&) const = default;
};

/// The open document, the selection and the live previews. Panels observe it and send it their edits.
class Workspace : public QObject {
    Q_OBJECT
public:
    explicit Workspace(QObject* parent = nullptr);
    ~Workspace() override;

    /// Loads off the UI thread, then emits `opened` or `openFailed`. Until then the old document stays.
    void open(const std::string& file, const ReadOptions& options);
    bool isOpening() const { return opening_; }

    /// Null before the first file is open.
    const Document* document() const { return document_.get(); }
    /// An empty world before the first file is open.
    const World& world() const;
    /// The scene of the newest preview; null before the first.
    const std::shared_ptr<const Scene>& scene() const { return scene_; }

    const Selection& selection() const { return selection_; }
    void select(const Selection& selection);
    const Sensor* selectedSensor() const;
    /// The sensor with any values that are being tried.
    Sensor shownSensor(const Sensor& sensor) const;

    /// Previews values without editing, as during a drag. Ones that are not allowed are ignored.
    void tryValues(const std::string& sensorId, const std::vector<Assignment>& assignments);
    void endTrial();
    /// One step of undo. Returns why not, when it is refused.
    std::optional<Diagnostic> setValues(const std::string& sensorId,
                                        const std::vector<Assignment>& assignments, EditConsent consent = {});
    /// Whether overwriting an expression would give the values to this sensor and change nothing else.
    bool canEditAlone(const std::string& sensorId, const std::vector<Assignment>& assignments) const;
    void undo();
    void redo();
    /// Returns why not, when nothing was saved.
    std::optional<Diagnostic> save(bool overwriteOutsideChanges = false);

Q_SIGNALS:
    void openStarted(const QString& file);
    /// Another file has taken the place of the last. `changed` comes first.
    void opened();
    void openFailed(const rigsight::Diagnostic& reason);
    /// The document's text and world are new.
    void changed();
    void saved();
    /// Undo or redo could not be done.
    void refused(const rigsight::Diagnostic& reason);
    void selectionChanged();
    void trialChanged();
    void sceneReady();
    void previewReady(const rigsight::Preview& preview);

private:
    struct Trial;

    void adopt(std::shared_ptr<Document> document);
    void step(void (Document::*direction)());
    void announceChange();
    void requestPreviews();

    std::shared_ptr<Document> document_;
    std::shared_ptr<const Scene> scene_;
    Selection selection_;
    std::unique_ptr<Trial> trial_;
    int openCount_ = 0;
    bool opening_ = false;
    std::unique_ptr<PreviewLoop> loop_;
};

} // namespace rigsight
