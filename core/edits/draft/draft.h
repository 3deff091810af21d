#pragma once

#include "core/document/document.h"
#include "core/document/place.h"
#include "core/edits/draft/edit_consent.h"

namespace rigsight {

struct EditCandidate;

/// Builds one edit in several steps on a copy of the document's text, reading it again after each, so that
/// every step sees where the last one left things. A step changes no more than it is asked to and the user
/// has agreed to, or else throws Failure.
class Draft {
public:
    /// The edit that `steps` makes. Throws Failure, also when the result has an error that is new.
    static Edit make(const Document& document, const std::string& label, EditConsent consent,
                     const std::function<void(Draft&)>& steps);

    // What these refer to is valid until the next step.
    const SourceSet& sources() const { return sources_; }
    const Document& original() const { return document_; }
    const World& world() const { return *snapshot_.world; }
    const Snapshot& snapshot() const { return snapshot_; }
    const Element& elementOf(const Entity& entity) const { return writtenOf(world(), {entity}).element; }
    /// Null when the path leads nowhere.
    const Element* find(const Place& place) const;
    const EditConsent& consent() const { return consent_; }
    /// Frames and `relative_to` came with SDF 1.7.
    bool knowsFrames(const Entity& model) const;

    /// Where the value was written. A missing one is added, with the elements on the way.
    void set(const Place& place, const std::string& text);
    /// With the parents that would hold nothing else.
    void unset(const Place& place);
    enum class Position { First, Last };
    void add(const Place& parent, const Element& child, Position position = Position::Last);
    void remove(const Place& place);

    /// Whether the element's text may be changed and makes nothing else.
    bool isOwnText(const Place& place) const;
    /// For splices that the caller has checked itself.
    void splice(const std::vector<Splice>& splices);
    /// The only way to change a file that is converted to SDF, whose entities are not written as they are
    /// read.
    void spliceScene(const std::vector<Splice>& splices);
    /// From here on, what belongs in a model that `file` includes goes into the include instead.
    void keepTo(FileId file) { onlyFile_ = file; }
    void remark(std::string text) { edit_.remarks.push_back(std::move(text)); }

private:
    struct Step;

    Draft(const Document& document, std::string label, EditConsent consent);

    void setOnce(const Place& place, const std::string& text, bool mustReadBack);
    void take(const Step& step);
    std::optional<Diagnostic> tryCandidate(const Step& step, const EditCandidate& candidate);
    void useCopyOf(const fs::path& file);
    void checkForNewErrors() const;

    const Document& document_;
    EditConsent consent_;
    FileId onlyFile_ = noFile;
    SourceSet sources_;
    Snapshot snapshot_;
    Edit edit_;
};

} // namespace rigsight
