#include "core/document/pending_text.h"

#include <utility>

namespace rigsight {
namespace {

/// Returns an error that is in `now` but not in `before`. Only messages are compared, since typing moves
/// lines.
std::optional<Diagnostic> newErrorIn(const Diagnostics& now, const Diagnostics& before) {
    const auto errorsIn = [](const Diagnostics& problems) {
        return std::ranges::count(problems, Severity::Error, &Diagnostic::severity);
    };
    if (errorsIn(now) <= errorsIn(before))
        return std::nullopt;
    for (const Diagnostic& problem : now)
        if (problem.severity == Severity::Error &&
            std::ranges::count(now, problem.message, &Diagnostic::message) >
                std::ranges::count(before, problem.message, &Diagnostic::message))
            return problem;
    return std::nullopt;
}

} // namespace

void PendingText::type(Document& document, FileId file, std::string text, bool continues) {
    stepOpen_ = stepOpen_ && continues;
    Held texts = *held_;
    texts.texts[file] = std::move(text);
    offer(document, std::move(texts), "Typing", true);
}

void PendingText::reload(Document& document, const std::map<FileId, DecodedText>& disk) {
    Held texts = *held_;
    for (const auto& [file, decoded] : disk) {
        texts.texts[file] = decoded.text;
        document.acceptDisk(file, decoded);
    }
    endRun();
    offer(document, std::move(texts), "Reload", false);
    endRun();
}

void PendingText::hold(FileId file, std::string text, Diagnostic fault) {
    held_ = std::make_shared<const Held>(Held{{{file, std::move(text)}}, std::move(fault)});
}

void PendingText::offer(Document& document, Held texts, const std::string& label, bool refuseErrors) {
    Edit edit{label};
    for (const auto& [file, text] : texts.texts)
        if (text != document.sources().file(file).text())
            edit.splices.push_back(minimalSplice(document.sources(), file, text));
    if (edit.splices.empty() && !held_->fault)
        return;
    if (!std::exchange(stepOpen_, true))
        done_.push_back({held_});
    undone_.clear();
    Step& step = done_.back();
    Document changed = document;
    try {
        if (step.inDocument)
            changed.extend(edit);
        else
            changed.apply(edit);
        texts.fault = refuseErrors ? newErrorIn(changed.snapshot().problems, document.snapshot().problems)
                                   : std::nullopt;
    } catch (const Failure& failure) {
        texts.fault = failure.diagnostic();
    }
    if (!texts.fault) {
        document = std::move(changed);
        texts = {};
        step.inDocument = step.inDocument || !edit.splices.empty();
    }
    step.after = held_ = std::make_shared<const Held>(std::move(texts));
}

SourceSet PendingText::textsOf(const Document& document) const {
    SourceSet sources = document.sources();
    for (const auto& [file, text] : held_->texts)
        sources.replaceText(file, text);
    return sources;
}

void PendingText::save(Document& document, SourceSet::OnClash onClash) const {
    SourceSet sources = textsOf(document);
    const std::vector<FileId> files = sources.modifiedFiles();
    sources.save(onClash);
    for (const FileId file : files)
        document.acceptDisk(file, {sources.file(file).text(), sources.file(file).encoding()});
}

void PendingText::undo(Document& document) {
    endRun();
    if (!canUndo(document))
        return;
    // The undo step of a crash recovery exists only in the document, and not in `done_`.
    const Step step = done_.empty() ? Step{held_, held_, true} : done_.back();
    if (step.inDocument)
        document.undo();
    if (!done_.empty())
        done_.pop_back();
    held_ = undone_.emplace_back(step).before;
}

void PendingText::redo(Document& document) {
    endRun();
    if (undone_.empty())
        return;
    if (undone_.back().inDocument)
        document.redo();
    held_ = done_.emplace_back(undone_.back()).after;
    undone_.pop_back();
}

void PendingText::apply(Document& document, const std::function<Edit()>& make) {
    if (held_->fault)
        throw Failure(held_->fault->where, "source-unfinished",
                      "first mend or undo what is wrong in the source: " + held_->fault->message);
    const Edit edit = make();
    document.apply(edit);
    if (edit.splices.empty())
        return;
    endRun();
    done_.push_back({held_, held_, true});
    undone_.clear();
}

} // namespace rigsight
