// `rigsight keyframe`: sets or removes a keyframe of a model's pose or a joint's position.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/base/units.h"
#include "core/edits/project/motion_edits.h"

namespace rigsight {
namespace {

class KeyframeVerb final : public Verb {
    Usage usage() override {
        return {"keyframe", "Set a model's pose or a joint's position at one time, in the project file",
                "rigsight keyframe robot.urdf --joint pan --time 2 --position 45deg",
                edit_.around(
                    {{"--time", "SECONDS", &time_, "The instant", true},
                     {"--pose", "'X Y Z R P Y'", &pose_, "For a model, in the world"},
                     {"--position", "VALUE", &position_, "For a joint, in radians or metres or with a unit"},
                     {"--unset", "", &unset_, "Remove the keyframe instead"}},
                    {Entity::Kind::Model, Entity::Kind::Joint})};
    }

    std::vector<double> valueFor(const World& world, const Entity& subject) const {
        const bool joint = subject.kind == Entity::Kind::Joint;
        if (!(joint ? pose_ : position_).empty() || (joint ? position_ : pose_).empty() != unset_)
            throw UsageError{"keyframe needs a --model with a --pose, a --joint with a --position, or either "
                             "with --unset"};
        if (unset_)
            return {};
        if (!joint) {
            const auto pose = xyzRpyOf(parsePoseOption(pose_));
            return {pose.begin(), pose.end()};
        }
        const bool slides = world.joints[indexOf(world, subject)].type == Joint::Type::Prismatic;
        if (const auto position = parseQuantity(position_, slides ? Unit::Metre : Unit::Radian))
            return {*position};
        throw UsageError{"--position takes a number"};
    }

    ExitStatus run() override {
        const double time = parseQuantity(time_, Unit::Second).value_or(-1);
        if (time < 0 || time > 1e9)
            throw UsageError{"--time takes a number of seconds, from 0"};
        return edit_.run([&](const Document& document, EditConsent) {
            const Entity subject = edit_.subjectIn(document);
            return setKeyframe(document, subject, time, valueFor(document.world(), subject));
        });
    }

    EditArguments edit_;
    std::string time_;
    std::string pose_;
    std::string position_;
    bool unset_ = false;
};

} // namespace

std::unique_ptr<Verb> keyframeVerb() {
    return std::make_unique<KeyframeVerb>();
}

} // namespace rigsight
