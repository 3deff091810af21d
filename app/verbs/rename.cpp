// `rigsight rename`: renames a sensor, model or light.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/part_edits.h"

namespace rigsight {
namespace {

class RenameVerb final : public Verb {
    Usage usage() override {
        return {"rename", "Give a sensor or a model another name",
                "rigsight rename robot.urdf --sensor front --name left",
                edit_.around({{"--name", "N", &name_, "The new name", true}},
                             {Entity::Kind::Sensor, Entity::Kind::Model, Entity::Kind::Light})};
    }

    ExitStatus run() override {
        return edit_.run([&](const Document& document, EditConsent consent) {
            return renameEntity(document, edit_.subjectIn(document), name_, consent);
        });
    }

    EditArguments edit_;
    std::string name_;
};

} // namespace

std::unique_ptr<Verb> renameVerb() {
    return std::make_unique<RenameVerb>();
}

} // namespace rigsight
