#include "core/document/typing.h"

#include <utility>

namespace rigsight {
namespace {

/// Lines move as text is typed, so only the words are compared.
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

void Typing::type(Document& document, FileId file, std::string text, bool continues) {
    stepOpen_ = stepOpen_ && continues;
    held_.texts[file] = std::move(text);
    offer(document, "Typing", true);
}

void Typing::reload(Document& document, const std::map<FileId, DecodedText>& disk) {
    for (const auto& [file, decoded] : disk) {
        held_.texts[file] = decoded.text;
        document.acceptDisk(file, decoded);
    }
    endRun();
    offer(document, "Reload", false);
    endRun();
}

void Typing::offer(Document& document, const std::string& label, bool refuseErrors) {
    withdrawn_ = {};
    Edit edit{label};
    for (const auto& [file, text] : held_.texts)
        if (text != document.sources().file(file).text())
            edit.splices.push_back(spliceTowards(document.sources(), file, text));
    Document changed = document;
    try {
        if (stepOpen_)
            changed.extend(edit);
        else
            changed.apply(edit);
        held_.fault = refuseErrors ? newErrorIn(changed.snapshot().problems, document.snapshot().problems)
                                   : std::nullopt;
    } catch (const Failure& failure) {
        held_.fault = failure.diagnostic();
    }
    if (held_.fault)
        return;
    document = std::move(changed);
    held_ = {};
    stepOpen_ = stepOpen_ || !edit.splices.empty();
}

SourceSet Typing::textsOf(const Document& document) const {
    SourceSet sources = document.sources();
    for (const auto& [file, text] : held_.texts)
        sources.replaceText(file, text);
    return sources;
}

void Typing::save(Document& document, SourceSet::OnClash onClash) const {
    SourceSet sources = textsOf(document);
    const std::vector<FileId> files = sources.modifiedFiles();
    sources.save(onClash);
    for (const FileId file : files)
        document.acceptDisk(file, {sources.file(file).text(), sources.file(file).encoding()});
}

void Typing::undo(Document& document) {
    endRun();
    if (held_.fault) {
        withdrawn_ = std::exchange(held_, {});
        undoneSinceWithdrawn_ = 0;
    } else if (document.nextUndo()) {
        document.undo();
        ++undoneSinceWithdrawn_;
    }
}

void Typing::redo(Document& document) {
    endRun();
    if (withdrawn_.fault && undoneSinceWithdrawn_ == 0) {
        held_ = std::exchange(withdrawn_, {});
    } else if (!held_.fault && document.nextRedo()) {
        document.redo();
        --undoneSinceWithdrawn_;
    }
}

void Typing::apply(Document& document, const std::function<Edit()>& make) {
    if (held_.fault)
        throw Failure(held_.fault->where, "source-unfinished",
                      "first mend or undo what is wrong in the source: " + held_.fault->message);
    const Edit edit = make();
    document.apply(edit);
    if (!edit.splices.empty())
        *this = {};
}

} // namespace rigsight
