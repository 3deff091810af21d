#include "core/api/named_parts.h"

#include "core/edits/devices/streams.h"
#include "core/edits/scene/appearance_edits.h"
#include "core/edits/scene/light_edits.h"

namespace rigsight {
namespace {

/// Returns nullopt if the value names a mode.
std::optional<bool> parseSwitch(const Assignment& change) {
    if (change.text == "on" || change.text == "true")
        return true;
    return change.text == "off" || change.text == "false" ? std::optional(false) : std::nullopt;
}

Edit setStreams(const Document& document, const Entity& device, std::vector<Assignment> changes,
                EditConsent consent) {
    // Streams are switched off last, since a device must always have one that is on.
    std::ranges::stable_partition(changes,
                                  [](const Assignment& change) { return parseSwitch(change) != false; });
    std::vector<EditMaker> steps;
    steps.reserve(changes.size());
    for (const Assignment& change : changes)
        steps.emplace_back([&](const Document& now, EditConsent given) {
            const std::optional<bool> on = parseSwitch(change);
            return on ? switchStream(now, device, change.key, *on, given)
                      : chooseMode(now, device, change.key, change.text.value_or(""), given);
        });
    return chainEdits(document, steps, consent);
}

} // namespace

Entity partNamed(const World& world, const std::vector<Entity::Kind>& kinds, std::string_view name,
                 const std::string& file) {
    std::optional<Diagnostic> first;
    for (const Entity::Kind kind : kinds)
        try {
            return entityNamed(world, kind, name, file);
        } catch (const Failure& failure) {
            if (failure.diagnostic().code.ends_with("ambiguous"))
                throw;
            first = first.value_or(failure.diagnostic());
        }
    throw Failure(first.value());
}

Edit setValues(const Document& document, const Entity& subject, const std::vector<Assignment>& changes,
               EditConsent consent) {
    switch (subject.kind) {
    case Entity::Kind::Sensor: return editSensor(document, subject.id, changes, consent);
    case Entity::Kind::Device: return setStreams(document, subject, changes, consent);
    case Entity::Kind::Light: return editLight(document, subject, changes, consent);
    default: return editAppearance(document, subject, changes, consent);
    }
}

} // namespace rigsight
