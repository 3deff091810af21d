// `rigsight remove`: deletes a sensor, plugin, light or model.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/sensors/plugin_edits.h"

namespace rigsight {
namespace {

class RemoveVerb final : public Verb {
    Usage usage() override {
        return {"remove", "Delete a sensor, a plugin, a light or a model",
                "rigsight remove robot.urdf --sensor front",
                edit_.around({{"--plugin", "NAME", &plugin_, "The plugin, by its name or its type"}},
                             {Entity::Kind::Sensor, Entity::Kind::Model, Entity::Kind::Light})};
    }

    ExitStatus run() override {
        return edit_.run([&](const Document& document, EditConsent consent) {
            if (const World& world = document.world(); !plugin_.empty())
                return removePlugin(
                    document,
                    indexOfPlugin(world, *pluginNamed(world, plugin_, edit_.model().file()).element),
                    consent);
            return removeEntity(document, edit_.subjectIn(document), consent);
        });
    }

    EditArguments edit_;
    std::string plugin_;
};

} // namespace

std::unique_ptr<Verb> removeVerb() {
    return std::make_unique<RemoveVerb>();
}

} // namespace rigsight
