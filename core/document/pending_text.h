#pragma once

#include "core/document/document.h"

#include <functional>

namespace rigsight {

/// Whole texts on their way into a document, from a keyboard or from the disk. One with a fault is held here,
/// and the document stays as it last made sense.
class PendingText {
public:
    /// With `continues`, it joins the step of undo that the last call made.
    void type(Document& document, FileId file, std::string text, bool continues);
    /// Takes what another program has written, errors and all, if it can be read.
    void reload(Document& document, const std::map<FileId, DecodedText>& disk);
    /// The next text starts a step of its own.
    void endRun() { stepOpen_ = false; }

    /// For a file that has never made sense, in a document that holds a stand-in for it.
    void hold(FileId file, std::string text, Diagnostic fault);

    /// Why texts are being held, if any are.
    const std::optional<Diagnostic>& fault() const { return held_->fault; }
    /// The document's, with those that are held in their place.
    SourceSet textsOf(const Document& document) const;
    /// Writes those. Throws Failure.
    void save(Document& document, SourceSet::OnClash onClash) const;

    /// These step through held texts as through the document's own. They throw Failure.
    void undo(Document& document);
    void redo(Document& document);
    bool canUndo(const Document& document) const { return !done_.empty() || document.nextUndo(); }
    bool canRedo() const { return !undone_.empty(); }
    /// For any other edit. Throws Failure while texts are held.
    void apply(Document& document, const std::function<Edit()>& make);

private:
    struct Held {
        std::map<FileId, std::string> texts;
        std::optional<Diagnostic> fault;
    };

    struct Step {
        std::shared_ptr<const Held> before, after;
        bool inDocument = false; ///< The document has a step of undo for it.
    };

    void offer(Document& document, Held texts, const std::string& label, bool refuseErrors);

    std::shared_ptr<const Held> held_ = std::make_shared<const Held>();
    std::vector<Step> done_, undone_;
    bool stepOpen_ = false;
};

} // namespace rigsight
