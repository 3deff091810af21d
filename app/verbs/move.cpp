// `rigsight move`: changes the pose of a device, link, visual, model or light, or a device's parent link.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/move_edits.h"

namespace rigsight {
namespace {

class MoveVerb final : public Verb {
    Usage usage() override {
        using enum Entity::Kind;
        return {
            "move", "Move a device, link, visual or model, or hang a device from another link",
            "rigsight move robot.urdf.xacro --sensor front --pose '0.2 0 0.4 0 15deg 0'",
            edit_.around(
                {{"--pose", "'X Y Z [R P Y]'", &pose_,
                  "The new pose, in the frame that the file measures it in"},
                 {"--by", "'X Y Z [R P Y]'", &shift_, "What to add to that pose instead"},
                 {"--parent", "LINK", &parent_, "The link to hang from; the offset from the parent stays"},
                 {"--keep-place", "", &move_.keepPlace, "With --parent, stay at the same place in the world"},
                 {"--alone", "", &move_.sensorAlone,
                  "Move a sensor without the body and frames of its device"}},
                {Sensor, Link, Model, Visual, Light})};
    }

    ExitStatus run() override {
        if (pose_.empty() && shift_.empty() && parent_.empty())
            throw UsageError{"move needs --pose, --by or --parent"};
        if (!pose_.empty() + !shift_.empty() + move_.keepPlace > 1 || (move_.keepPlace && parent_.empty()))
            throw UsageError{
                "move takes only one of --pose, --by and --keep-place, and the last only with --parent"};
        move_.pose = pose_ + shift_;
        move_.relative = !shift_.empty();
        return edit_.run([&](const Document& document, EditConsent consent) {
            if (!parent_.empty())
                move_.parent =
                    entityNamed(document.world(), Entity::Kind::Link, parent_, edit_.model().file());
            return moveEntity(document, edit_.subjectIn(document), move_, consent);
        });
    }

    EditArguments edit_;
    Move move_;
    std::string pose_;
    std::string shift_;
    std::string parent_;
};

} // namespace

std::unique_ptr<Verb> moveVerb() {
    return std::make_unique<MoveVerb>();
}

} // namespace rigsight
