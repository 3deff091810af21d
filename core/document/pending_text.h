#pragma once

// Passes typed or reloaded text to a document, and holds it back while it has errors.

#include "core/document/document.h"

#include <functional>

namespace rigsight {

/// Buffers whole-file texts from the keyboard or the disk on their way into a document. A text with an error
/// is held here, and the document keeps its last valid state.
class PendingText {
public:
    /// Submits the typed text of a file. If `continues` is true, it joins the undo step of the previous call.
    void type(Document& document, FileId file, std::string text, bool continues);
    /// Submits texts that another program has saved. They are accepted even with errors, if they can be read.
    void reload(Document& document, const std::map<FileId, DecodedText>& disk);
    /// Ends the current undo step, so that the next text starts a new one.
    void endRun() { stepOpen_ = false; }

    /// Holds the text of a file that has never been readable, while the document has a placeholder for it.
    void hold(FileId file, std::string text, Diagnostic fault);

    /// The error for which texts are being held back, or nullopt if none are.
    const std::optional<Diagnostic>& fault() const { return held_->fault; }
    /// Returns the document's sources, with the held texts substituted.
    SourceSet textsOf(const Document& document) const;
    /// Saves the sources that `textsOf` returns. Throws Failure.
    void save(Document& document, SourceSet::OnClash onClash) const;

    /// Undo and redo step through held texts as well as the document's own edits. Both throw Failure.
    void undo(Document& document);
    void redo(Document& document);
    bool canUndo(const Document& document) const { return !done_.empty() || document.nextUndo(); }
    bool canRedo() const { return !undone_.empty(); }
    /// Applies an edit that is neither typing nor a reload. Throws Failure while texts are held.
    void apply(Document& document, const std::function<Edit()>& make);

private:
    struct Held {
        std::map<FileId, std::string> texts;
        std::optional<Diagnostic> fault;
    };

    struct Step {
        std::shared_ptr<const Held> before, after;
        bool inDocument = false; ///< Whether the document has a matching undo step.
    };

    void offer(Document& document, Held texts, const std::string& label, bool refuseErrors);

    std::shared_ptr<const Held> held_ = std::make_shared<const Held>();
    std::vector<Step> done_, undone_;
    bool stepOpen_ = false;
};

} // namespace rigsight
