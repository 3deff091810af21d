#include "core/edits/draft/draft.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/file_copies.h"
#include "core/edits/draft/override_edits.h"
#include "core/edits/draft/preset_macros.h"
#include "core/edits/draft/project_names.h"
#include "core/edits/draft/side_effects.h"
#include "core/edits/draft/value_edits.h"
#include "core/io/model_format.h"
#include "core/resources/installed.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_splices.h"
#include "core/xacro/xacro.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// Throws Failure if the span is in a file that is converted to SDF, since that SDF is not the file's text.
void refuseIfGenerated(const World& world, const SourceSet& sources, const Span& span) {
    if (const ModelFormat* format = span.file == noFile
                                        ? nullptr
                                        : convertedFormatOf(world, sources.file(span.file).path(), span.file))
        throw Failure(sources.locate(span), "edit-ineffective",
                      fmt::format("{} has no place for this; {}", format->title, format->howToEdit));
}

void refuseIfGenerated(const World& world, const SourceSet& sources, const Element& element) {
    if (element.name == "population")
        throw Failure(sources.locate(element.span), "edit-ineffective",
                      "this model is placed and named by a <population>; change that in the source");
    refuseIfGenerated(world, sources, element.span);
}

Snapshot readAfter(const Edit& step, SourceSet& sources, const Document& document) {
    applyEdit(sources, step);
    try {
        return readSnapshot(sources, document.entryIn(sources), document.options());
    } catch (const Failure& failure) {
        throw Failure(sources.locate(step.splices.back().span), "edit-ineffective",
                      "this cannot be changed, because then " + failure.diagnostic().message);
    }
}

void checkIsXmlText(std::string_view text, const SourceLocation& where) {
    const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' ' && !isSpace(c); };
    if (!isUtf8(text) || std::ranges::any_of(text, isControl))
        throw Failure(where, "value-invalid", "the value holds characters that XML cannot store");
}

} // namespace

struct Draft::Step {
    Place place;
    std::vector<EditCandidate> editCandidates; ///< In order of preference.
    /// The element whose text is added to or removed; null when only a value's text is replaced.
    const Element* host = nullptr;
    std::optional<std::string> mustReadAs;
    /// Builds an equivalent include override; empty if there is none.
    std::function<Element()> overrideEntry;
};

Draft::Draft(const Document& document, std::string label, EditConsent consent)
    : document_(document),
      consent_(consent),
      sources_(document.sources()),
      snapshot_(document.snapshot()),
      edit_{std::move(label)} {}

Edit Draft::make(const Document& document, const std::string& label, EditConsent consent,
                 const std::function<void(Draft&)>& steps) {
    // Copying an installed file changes where everything is written, so the steps restart after each copy.
    std::vector<fs::path> copied;
    while (true) {
        Draft draft(document, label, consent);
        for (const fs::path& file : copied)
            draft.useCopyOf(file);
        try {
            steps(draft);
        } catch (const Failure& failure) {
            const fs::path file = failure.diagnostic().where.file;
            if (failure.diagnostic().code != "edit-installed" || !consent.useCopy ||
                std::ranges::count(copied, file) > 0)
                throw;
            copied.push_back(file);
            continue;
        }
        draft.checkForNewErrors();
        checkProjectNames(document, draft.sources_, draft.world());
        if (draft.snapshot_.world != document.snapshot().world)
            draft.edit_.trial = std::make_shared<const TrialReading>(draft.sources_, draft.snapshot_);
        draft.edit_.laterFiles = std::make_shared<const SourceSet>(std::move(draft.sources_));
        return std::move(draft.edit_);
    }
}

const Element* Draft::find(const Place& place) const {
    return place.path.findElement(sourceElementOf(world(), place).element);
}

bool Draft::isInInstalledFile(const Span& span) const {
    return isInstalled(sources_.file(span.file).path());
}

bool Draft::knowsFrames(const Entity& model) const {
    const FileId file = elementOf(model).span.file;
    const std::vector<Element> roots =
        file == noFile ? std::vector<Element>() : parseXml(sources_, file, {.allowFragment = true});
    const auto parts =
        roots.empty() ? std::nullopt : parseNumbers(replaceAll(roots.front().attribute("version"), ".", " "));
    return !parts || parts->size() != 2 || parts->back() >= 7;
}

void Draft::separateAt(const Place& place) {
    const Element& element = *place.path.walk(sourceElementOf(world(), place).element).back();
    if (const Device* device = presetDeviceOf(world(), element))
        separatePresetMacro(*this, *device);
}

Splice Draft::newFile(const fs::path& path, std::string text) {
    const FileId known = sources_.idOf(path);
    const FileId file = known == noFile ? sources_.create(path, {}) : known;
    return {{file, {0, sources_.file(file).text().size()}}, std::move(text)};
}

void Draft::requireEditable(const Span& span) const {
    if (isInInstalledFile(span))
        throw Failure(
            locate(span), "edit-installed",
            "this is written in an installed package or in Gazebo's cache, which Rigsight never changes");
}

void Draft::set(const Place& place, const std::string& text) {
    const std::shared_ptr<const World> before = snapshot_.world; // the arguments may refer to it
    const Element& root = sourceElementOf(*before, place).element;
    if (const Device* device = presetDeviceOf(*before, *place.path.walk(root).back()))
        if (const Value* old = place.path.findValue(root);
            !isParameter(*device, old) && (!old || old->text != text))
            separatePresetMacro(*this, *device);
    const Element& owner = sourceElementOf(world(), place).element;
    refuseIfGenerated(world(), sources_, owner);
    checkIsXmlText(text, sources_.locate(owner.span));
    const Value* value = place.path.findValue(owner);
    const std::vector<std::string> steps = value ? stepsTowards(*value, text) : std::vector{text};
    const bool joined = value && !value->origins.empty() && value->origins.back().joined;
    for (const std::string& step : steps)
        setOnce(place, step, joined);
}

void Draft::setOnce(const Place& place, const std::string& text, bool mustReadBack) {
    const Element& owner = sourceElementOf(world(), place).element;
    const Value* value = place.path.findValue(owner);
    std::vector<EditCandidate> candidates = editCandidatesFor(sources_, owner, place.path, text);
    if (const Device* device = presetDeviceOf(world(), *place.path.walk(owner).back()))
        candidates = candidatesForDevice(sources_, *device, value, text, std::move(candidates));
    take({place, candidates, value && !value->origins.empty() ? nullptr : place.path.walk(owner).back(),
          mustReadBack ? std::optional(text) : std::nullopt,
          [&] { return entryToSet(owner, place.path, text); }});
}

void Draft::unset(const Place& place) {
    separateAt(place);
    const Element& owner = sourceElementOf(world(), place).element;
    refuseIfGenerated(world(), sources_, owner);
    const Element* leaf = place.path.attribute.empty() ? find(place) : nullptr;
    if (leaf && spanOfOverride(sources_, world(), sourceElementOf(world(), place).tree, *leaf))
        return remove(place);
    take({.place = place,
          .editCandidates = {{splicesToUnset(sources_, owner, place.path)}},
          .host = place.path.walk(owner).back(),
          .overrideEntry = [&] { return entryToSet(owner, place.path, std::nullopt); }});
}

void Draft::add(const Place& parent, const Element& child, Position position) {
    addSpelled(parent, child, find(parent)->fromXacro ? escapeForXacro(child) : child, position);
}

void Draft::addUnescaped(const Place& parent, const Element& child, Position position) {
    addSpelled(parent, child, child, position);
}

void Draft::addSpelled(const Place& parent, const Element& child, const Element& spelled, Position position) {
    const std::shared_ptr<const World> before = snapshot_.world; // the arguments may refer to it
    separateAt(parent);
    const Element& host = *find(parent);
    refuseIfGenerated(world(), sources_, host);
    checkIsXmlText(printXml(child), sources_.locate(host.span));

    Step step{parent,
              {{{(position == Position::First ? prependChild : appendChild)(sources_, host, spelled)}}},
              &host};
    const Element added = Element(child).set("action", "add");
    if (parent.path.steps.empty() && child.findAttribute("name"))
        step.overrideEntry = [&] { return Element(added); };
    else if (parent.path.steps.empty())
        step.overrideEntry = [&] { return Element{.name = host.name, .children = {added}}; };
    take(step);
}

void Draft::remove(const Place& place) {
    separateAt(place);
    const Element& owner = sourceElementOf(world(), place).element;
    const Element& element = *find(place);
    refuseIfGenerated(world(), sources_, owner);
    if (element.implied)
        failAsImplied(sources_, element);
    const int tree = sourceElementOf(world(), place).tree;
    const Span span = spanOfOverride(sources_, world(), tree, element).value_or(element.span);
    take({.place = place,
          .editCandidates = {{{removeElement(sources_, span)}}},
          .host = &element,
          .overrideEntry = [&] {
              return place.path.steps.empty() ? Element{.name = owner.name}.set("action", "remove")
                                              : entryToSet(owner, place.path, std::nullopt);
          }});
}

bool Draft::isOwnText(const Place& place) const {
    const Element& element = *find(place);
    return !element.implied && !isInInstalledFile(element.span) &&
           elementsSharingSource(world(), element, sourceElementOf(world(), place).tree).empty();
}

void Draft::splice(const std::vector<Splice>& splices) {
    for (const Splice& each : splices)
        refuseIfGenerated(world(), sources_, each.span);
    spliceConvertedFile(splices);
}

void Draft::spliceConvertedFile(const std::vector<Splice>& splices) {
    Edit step;
    step.addTogether(splices);
    snapshot_ = readAfter(step, sources_, document_);
    edit_.splices.insert(edit_.splices.end(), step.splices.begin(), step.splices.end());
}

void Draft::take(const Step& step) {
    std::optional<Diagnostic> refusal;
    for (const EditCandidate& candidate : step.editCandidates) {
        std::optional<Diagnostic> objection = tryCandidate(step, candidate);
        if (!objection)
            return;
        refusal = refusal.value_or(std::move(*objection));
    }
    if ((consent_.useOverride || onlyFile_ != noFile) && step.overrideEntry && !step.place.inInclude)
        if (const auto entry =
                spliceForOverride(sources_, world(), step.place.entity, step.overrideEntry(), onlyFile_))
            return splice({*entry});
    throw Failure(refusal.value());
}

std::optional<Diagnostic> Draft::tryCandidate(const Step& step, const EditCandidate& candidate) try {
    if (candidate.splices.empty())
        return std::nullopt;
    const Span first = candidate.splices.front().span;
    refuseIfGenerated(world(), sources_, first);
    const SourceLocation where = sources_.locate(first);
    const int tree = sourceElementOf(world(), step.place).tree;
    if (step.host && step.host->implied && !world().needs.called.empty())
        failAsImplied(sources_, *step.host);
    requireEditable(first);
    if (onlyFile_ != noFile && first.file != onlyFile_ && world().trees[tree].include &&
        !world().trees[tree].urdf)
        throw Failure(where, "edit-shared", "this is written in an included model");
    if (!candidate.expression.empty() && !consent_.replaceExpression)
        throw Failure(where, "edit-computed",
                      fmt::format("the value is computed by {}", inQuotes(candidate.expression)));

    Edit spliced;
    spliced.addTogether(candidate.splices);
    SourceSet edited = sources_;
    Snapshot after = readAfter(spliced, edited, document_);
    std::vector<std::string> others = step.host ? elementsSharingSource(world(), *step.host, tree)
                                                : sideEffects(world(), *after.world, step.place);
    if (others.empty() && step.mustReadAs && step.place.path.attribute != "name" &&
        !readsAs(step.place.path.findValue(sourceElementOf(*after.world, step.place).element),
                 *step.mustReadAs))
        others.emplace_back("another part of this value");
    if (!others.empty() && !consent_.shared)
        throw Failure(where, "edit-shared", "the same text also feeds " + listed(others));
    edit_.splices.insert(edit_.splices.end(), spliced.splices.begin(), spliced.splices.end());
    sources_ = std::move(edited);
    snapshot_ = std::move(after);
    return std::nullopt;
} catch (const Failure& failure) {
    return failure.diagnostic();
}

void Draft::useCopyOf(const fs::path& file) {
    if (const auto includer = installedIncluderOf(sources_, world(), file);
        includer && sources_.idOf(file) != document_.mainFile())
        useCopyOf(*includer);
    const fs::path copy = pathForCopy(sources_, file, document_.editedPath().parent_path());
    splice(splicesToCopy(sources_, world(), document_.options(), file, copy));
    remark(fmt::format("{} now stands in for {}", copy.string(), file.string()));
}

void Draft::checkForNewErrors() const {
    // Edits move lines, so errors are matched by their messages.
    std::map<std::string, int> known;
    for (const Diagnostic& problem : document_.snapshot().problems)
        ++known[problem.message];
    for (const Diagnostic& problem : snapshot_.problems)
        if ((problem.severity == Severity::Error || problem.code == "name-duplicate") &&
            --known[problem.message] < 0)
            throw Failure(problem.where, problem.code, problem.message + "; nothing was changed");
}

} // namespace rigsight
