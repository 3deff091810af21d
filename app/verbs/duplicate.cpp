// `rigsight duplicate`: adds a copy of a sensor, model or light.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"

namespace rigsight {

ExitStatus duplicateVerb(const CommandLine& line) {
    EditArguments edit;
    std::string givenName;
    line.parse(
        "rigsight duplicate robot.urdf --sensor left --name right",
        edit.around({{"--name", "N", &givenName, "The copy's name. Default: the original's, with a number"}},
                    {Entity::Kind::Sensor, Entity::Kind::Model, Entity::Kind::Light}));

    return edit.run([&](const Document& document, EditConsent consent) {
        const Entity original = edit.subjectIn(document);
        const std::string name = givenName.empty() ? freeName(document.world(), original.kind,
                                                              ownNameOf(document.world(), original))
                                                   : givenName;
        return duplicateEntity(document, original, name, consent);
    });
}

} // namespace rigsight
