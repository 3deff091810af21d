#include "app/edit_arguments.h"
#include "app/verbs.h"
#include "core/document/part_edits.h"

namespace rigsight {
namespace {

class RemoveVerb final : public Verb {
    Usage usage() override {
        return {"remove", "Delete a sensor or a model", "rigsight remove robot.urdf --sensor front",
                edit_.around({}, {Entity::Kind::Sensor, Entity::Kind::Model, Entity::Kind::Light})};
    }

    ExitStatus run() override {
        return edit_.run([&](const Document& document, EditConsent consent) {
            return removeEntity(document, edit_.subjectIn(document), consent);
        });
    }

    EditArguments edit_;
};

} // namespace

std::unique_ptr<Verb> removeVerb() {
    return std::make_unique<RemoveVerb>();
}

} // namespace rigsight
