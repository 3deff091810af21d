#include "core/edits/uwsim/scene_text.h"

#include "core/base/text.h"
#include "core/edits/draft/value_edits.h"
#include "core/edits/migration/xml_diff.h"
#include "core/io/uwsim/uwsim_forms.h"
#include "core/io/uwsim/uwsim_interfaces.h"
#include "core/resources/installed.h"
#include "core/text/xml/xml_splices.h"
#include "core/xacro/xacro.h"

namespace rigsight {
namespace {

const MacroCall* outermostCallOf(const Element& element) {
    const MacroCall* call = element.call.get();
    while (call && call->outer)
        call = call->outer.get();
    return call;
}

/// Returns the span, outside any macro, that generates only this element: its own text or a macro call.
/// Returns nullopt if there is none.
std::optional<Span> ownTextOf(const Element& scene, const Element& element) {
    const MacroCall* call = outermostCallOf(element);
    if (!call)
        return element.span;
    const auto madeIn = [call](const Element& root) {
        size_t count = 0;
        forEachElement(root, [&](const Element& each) { count += outermostCallOf(each) == call ? 1 : 0; });
        return count;
    };
    return madeIn(scene) == madeIn(element) ? std::optional(call->span) : std::nullopt;
}

} // namespace

SceneText::Finder SceneText::scene() const {
    return [&draft = draft_] { return draft.world().convertedRoot.get(); };
}

SceneText::Finder SceneText::of(const Entity& entity) const {
    return [&draft = draft_, entity] {
        const Element* element = uwsimElementOf(draft.world(), entity);
        if (!element)
            throw Failure(draft.locate(draft.world().convertedRoot->span), "edit-ineffective",
                          "the scene would not read back with " + inQuotes(entity.id));
        return element;
    };
}

SceneText::Finder SceneText::childOf(Finder parent, std::string tag) {
    return [parent = std::move(parent), tag = std::move(tag)] { return parent()->child(tag); };
}

void SceneText::put(const Finder& parent, const Element& child) {
    const Element* old = parent()->child(child.name);
    if (!old)
        return add(*parent(), child);
    for (const Element& inner : child.children)
        put(childOf(parent, child.name), inner);
    if (!child.children.empty())
        return;
    const auto was = parseUwsimNumber(old->value.text);
    const auto wanted = parseUwsimNumber(child.value.text);
    if (was && wanted && nearlyEqual(*was, *wanted))
        return;
    const EditCandidate candidate = editCandidatesFor(draft_.sources(), *old, {}, child.value.text).front();
    if (!candidate.expression.empty() && !draft_.consent().replaceExpression)
        throw Failure(draft_.locate(old->span), "edit-computed",
                      "the value is computed by " + inQuotes(candidate.expression));
    take(candidate.splices);
}

void SceneText::add(const Element& parent, const Element& child) {
    const std::vector<std::string> fields = deviceFormOf(parent.name).children;
    const std::vector<std::string>& order = fields.empty() ? orderWithin(parent.name) : fields;
    const auto comesBefore = [&](const Element& sibling) {
        return std::ranges::find(order, sibling.name) <= std::ranges::find(order, child.name);
    };
    const Element* before = nullptr;
    for (const Element& sibling : parent.children)
        before = comesBefore(sibling) ? &sibling : before;
    const auto own = ownTextOf(*draft_.world().convertedRoot, before ? *before : parent);
    if (!own || (!before && parent.call))
        requireShared(before ? *before : parent);
    if (!before)
        return take(
            {prependChild(draft_.sources(), parent, parent.fromXacro ? escapeForXacro(child) : child)});
    const Element neighbour{.span = own.value_or(before->span), .fromXacro = parent.fromXacro};
    XmlDiff diff(draft_.sources(), neighbour, nullptr);
    diff.addAfter(neighbour, {child});
    take(diff.splices);
}

void SceneText::remove(const Element& element) {
    const auto own = ownTextOf(*draft_.world().convertedRoot, element);
    if (!own)
        requireShared(element);
    take({removeElement(draft_.sources(), own.value_or(element.span))});
}

void SceneText::requireShared(const Element& element) const {
    if (!draft_.consent().shared)
        throw Failure(draft_.locate(element.span), "edit-shared",
                      "this would change the macro " + inQuotes(element.call->macro) +
                          " for everything that calls it");
}

void SceneText::take(const std::vector<Splice>& splices) {
    if (splices.empty())
        return;
    if (const SourceLocation where = draft_.locate(splices.front().span); isInstalled(where.file))
        throw Failure(where, "edit-installed",
                      "this is written in an installed package, which Rigsight never changes");
    draft_.spliceConvertedFile(splices);
}

} // namespace rigsight
