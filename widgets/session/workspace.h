#pragma once

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/text/span.h"
#include "widgets/session/live_view.h"
#include "widgets/session/opener.h"

#include <map>

namespace rigsight {

struct DecodedText;
class SourceSet;
struct Target;
class PendingText;

/// The open document and the selection. Panels observe it and send it their edits.
class Workspace : public QObject {
    Q_OBJECT
public:
    Workspace();
    ~Workspace() override;

    /// With what was remembered for the file. The old document stays until the new one is read.
    void open(const std::string& file, const ReadOptions& options);
    /// For a document that is already read.
    void open(Document document);
    /// Opens the file that has just failed to, as a text with a fault.
    void openToMend();
    /// Reads the open text again, edits and undo included, off the UI thread. `prepare` runs there first,
    /// on a copy, and may change the options or the disk.
    void reread(const std::function<void(Document&)>& prepare);

    // These four are about the file that is being read or has just failed or, with none, the open one.
    std::string lastFile() const;
    ReadOptions lastOptions() const;
    const std::vector<Reference>& references() const;
    /// Remembers the options, and reads the file with them.
    void retry(const ReadOptions& options);
    /// Whether that is another file than the open one.
    bool anotherFileFailed() const { return opener_.failed() && !opener_.failed()->sameFile; }

    Opener& opener() { return opener_; }
    LiveView& live() { return live_; }
    const LiveView& live() const { return live_; }
    bool isOpening() const { return opener_.job() != nullptr; }
    /// There is a document, and no other is on its way that would lose an edit without a question.
    bool isReady() const { return document_ && !isOpening() && !changing_; }

    /// Null before the first file is open.
    const Document* document() const { return document_.get(); }
    /// An empty world before the first file is open.
    const World& world() const;
    /// That world now, with nothing being tried. There must be a document.
    std::shared_ptr<const Scene> sceneAtRest() const;
    const PendingText& typing() const { return *pendingText_; }
    /// What saving would write: the document's files, with any fault that has been typed into them.
    SourceSet texts() const;
    bool isModified() const;

    /// What is checked, exported and added for: the one that the user has chosen for this file, or else the
    /// files' own.
    const Target& target() const;
    void chooseTarget(const Target& target);

    /// The last of those that are selected.
    const Entity& selection() const;
    const std::vector<Entity>& selections() const { return selections_; }
    void select(const Entity& entity);
    void selectAll(std::vector<Entity> entities);
    const Sensor* selectedSensor() const;

    /// One step of undo, which selects whatever it adds. Returns why not, when it is refused.
    std::optional<Diagnostic> edit(const EditMaker& make, EditConsent consent = {});
    /// As `PendingText` does.
    void type(FileId file, const std::string& text, bool continues);
    void reload(const std::map<FileId, DecodedText>& disk);
    /// The user's own text stays, and saving may replace what is on disk.
    void keepOver(FileId file, const DecodedText& disk);
    void undo();
    void redo();
    /// Returns why not, when nothing was saved.
    std::optional<Diagnostic> save(bool overwriteOutsideChanges = false);

Q_SIGNALS:
    /// A file has been read, or read again. `changed` comes first.
    void opened(bool anotherFile);
    /// The document's text and world are new.
    void changed();
    /// After that, and when only what is typed or what is saved is new.
    void textChanged();
    void saved();
    /// What an edit did beyond what was asked.
    void remarked(const QString& remarks);
    /// Undo or redo could not be done.
    void refused(const rigsight::Diagnostic& reason);
    void selectionChanged();
    void targetChanged();
    /// Whoever holds back text that is being typed must hand it over.
    void aboutToUseText();
    /// Any panel may ask for a place in the source to be shown.
    void sourceWanted(const rigsight::Span& span);
    /// The same for a field of the selected sensor.
    void fieldWanted(const QString& key);
    /// The user has saved a preset.
    void presetsChanged();

private:
    void adopt(std::shared_ptr<Document> document, bool sameFile);
    /// Off the UI thread, on copies that take the originals' place if it succeeds.
    std::optional<Diagnostic> change(const QString& title,
                                     const std::function<void(Document&, PendingText&)>& work);
    void changeOrReport(const QString& title, const std::function<void(Document&, PendingText&)>& work);
    void reselect(const World& before);

    std::shared_ptr<Document> document_;
    std::unique_ptr<PendingText> pendingText_;
    std::vector<Entity> selections_;
    const Target* target_ = nullptr;
    bool changing_ = false;
    Opener opener_;
    LiveView live_;
};

} // namespace rigsight
