// `rigsight duplicate`: adds a copy of a sensor, model or light.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"

namespace rigsight {
namespace {

class DuplicateVerb final : public Verb {
    Usage usage() override {
        return {
            "duplicate", "Add a copy of a sensor, with topics of its own, or of a model",
            "rigsight duplicate robot.urdf --sensor left --name right",
            edit_.around({{"--name", "N", &name_, "The copy's name. Default: the original's, with a number"}},
                         {Entity::Kind::Sensor, Entity::Kind::Model, Entity::Kind::Light})};
    }

    ExitStatus run() override {
        return edit_.run([&](const Document& document, EditConsent consent) {
            const Entity original = edit_.subjectIn(document);
            const std::string name = name_.empty() ? freeName(document.world(), original.kind,
                                                              ownNameOf(document.world(), original))
                                                   : name_;
            return duplicateEntity(document, original, name, consent);
        });
    }

    EditArguments edit_;
    std::string name_;
};

} // namespace

std::unique_ptr<Verb> duplicateVerb() {
    return std::make_unique<DuplicateVerb>();
}

} // namespace rigsight
