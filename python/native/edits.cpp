// Binds a model's edits, undo and saving.

#include "core/api/named_parts.h"
#include "core/base/text.h"
#include "core/edits/devices/preset_edits.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/text/diff.h"
#include "python/native/bindings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using Names = std::vector<std::string>;

/// Returns Python's name for a permission: its flag without the leading dashes.
std::string permissionNameOf(const EditChoice& choice) {
    return std::string(choice.flag.substr(2));
}

EditConsent consentOf(const Names& permissions) {
    EditConsent consent;
    Names known;
    std::ranges::transform(editChoices(), std::back_inserter(known), permissionNameOf);
    for (const std::string& name : permissions) {
        const auto found = std::ranges::find(known, name);
        if (found == known.end())
            throw Failure({}, "value-invalid",
                          inQuotes(name) + " cannot be allowed; there are " + listed(known));
        consent.*editChoices()[found - known.begin()].grants = true;
    }
    return consent;
}

/// Changes a copy of the document, which takes its place unless `change` fails or is interrupted.
void replaceDocument(OpenModel& model, const std::function<void(Document&)>& change) {
    const std::shared_ptr<const Document> before = model.document;
    model.document = withoutGil([&] {
        auto copy = std::make_shared<Document>(*before);
        change(*copy);
        return copy;
    });
    model.scene.setWorld(model.document->snapshot().world);
}

void edit(OpenModel& model, const Names& permissions, const EditMaker& make) try {
    const EditConsent consent = consentOf(permissions);
    replaceDocument(model,
                    [&](Document& document) { editModel(document, make, consent, fs::current_path()); });
} catch (const EditRefused& refused) {
    Diagnostic refusal = refused.diagnostic();
    for (const EditChoice* choice : refused.choices)
        refusal.message += fmt::format("; allow=['{}'] {}", permissionNameOf(*choice), choice->effect);
    if (refused.needsCopyOfOpenedFile)
        refusal.message += "; allow=['copy'] copies it into the current folder and edits the copy";
    throw Failure(refusal);
}

/// Keeps only the kind that `noun` names, unless that is empty.
Entity partOf(const Document& document, std::vector<Entity::Kind> kinds, const std::string& noun,
              const std::string& name) {
    Names nouns(kinds.size());
    std::ranges::transform(kinds, nouns.begin(), nounFor);
    if (std::erase_if(kinds, [&](Entity::Kind kind) { return !noun.empty() && nounFor(kind) != noun; });
        kinds.empty())
        throw Failure({}, "value-invalid",
                      "the kind is " + inQuotes(noun) + ", and must be one of " + listed(nouns));
    return partNamed(document.world(), kinds, name, document.file());
}

std::optional<Pose> optionalPoseOf(const std::optional<std::vector<double>>& numbers) {
    return numbers ? std::optional(poseOfNumbers(*numbers)) : std::nullopt;
}

void setValuesOf(OpenModel& model, const std::string& name, const std::string& kind, const Changes& changes,
                 const Names& allow) {
    using enum Entity::Kind;
    edit(model, allow, [&](const Document& document, EditConsent consent) {
        return setValues(document, partOf(document, {Sensor, Device, Light, Model, Link, Visual}, kind, name),
                         assignmentsOf(changes), consent);
    });
}

void removePart(OpenModel& model, const std::string& name, const std::string& kind, const Names& allow) {
    using enum Entity::Kind;
    edit(model, allow, [&](const Document& document, EditConsent consent) {
        return removeEntity(document, partOf(document, {Device, Sensor, Light, Model}, kind, name), consent);
    });
}

void addDeviceTo(OpenModel& model, const std::string& preset, const std::string& link,
                 const std::string& name, const std::optional<std::vector<double>>& pose,
                 const Names& streams, const Names& allow) {
    const NewDevice device{
        .preset = findPreset(preset), .name = name, .pose = optionalPoseOf(pose), .streams = streams};
    edit(model, allow, [&](const Document& document, EditConsent consent) {
        return addDevice(document, partOf(document, {Entity::Kind::Link}, "", link), device, consent);
    });
}

void addSensorTo(OpenModel& model, const std::string& type, const std::string& link, const std::string& name,
                 const std::optional<std::vector<double>>& pose, const Names& allow) {
    edit(model, allow, [&](const Document& document, EditConsent consent) {
        return addSensor(document, partOf(document, {Entity::Kind::Link}, "", link), name, type, consent,
                         nullptr, optionalPoseOf(pose));
    });
}

} // namespace

void bindEdits(py::class_<OpenModel>& model) {
    using py::arg;
    model.def("set", setValuesOf, arg("name"), arg("kind"), arg("changes"), arg("allow"))
        .def("remove", removePart, arg("name"), arg("kind"), arg("allow"))
        .def("add_device", addDeviceTo, arg("preset"), arg("link"), arg("name"), arg("pose"), arg("streams"),
             arg("allow"))
        .def("add_sensor", addSensorTo, arg("type"), arg("link"), arg("name"), arg("pose"), arg("allow"))
        .def(
            "configure",
            [](OpenModel& self, const Changes& changes) {
                edit(self, {}, [&](const Document& document, EditConsent) {
                    return changeDatasetConfig(document, changes);
                });
            },
            arg("changes"))
        .def("undo", [](OpenModel& self) { replaceDocument(self, &Document::undo); })
        .def("diff",
             [](const OpenModel& self) { return pythonText(unsavedChanges(self.document->sources())); })
        .def("save",
             [](OpenModel& self) { replaceDocument(self, [](Document& document) { document.save(); }); });
}

} // namespace rigsight
