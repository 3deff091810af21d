// `rigsight keyframe`: sets or removes a keyframe of a model's pose or a joint's position.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/base/units.h"
#include "core/edits/project/motion_edits.h"

namespace rigsight {
namespace {

std::vector<double> keyframeValueOf(const World& world, const Entity& subject, const std::string& text) {
    if (subject.kind != Entity::Kind::Joint) {
        const auto pose = xyzRpyOf(parsePoseOption(text));
        return {pose.begin(), pose.end()};
    }
    const bool slides = world.joints[indexOf(world, subject)].type == Joint::Type::Prismatic;
    if (const auto position = parseQuantity(text, slides ? Unit::Metre : Unit::Radian))
        return {*position};
    throw UsageError{"--position takes a number"};
}

} // namespace

ExitStatus keyframeVerb(const CommandLine& line) {
    EditArguments edit;
    std::string timeText;
    std::string pose;
    std::string position;
    bool unset = false;
    line.parse(
        "rigsight keyframe robot.urdf --joint pan --time 2 --position 45deg",
        edit.around({{"--time", "SECONDS", &timeText, "The instant", true},
                     {"--pose", "'X Y Z R P Y'", &pose, "For a model, in the world"},
                     {"--position", "VALUE", &position, "For a joint, in radians or metres or with a unit"},
                     {"--unset", "", &unset, "Remove the keyframe instead"}},
                    {Entity::Kind::Model, Entity::Kind::Joint}));

    const double time = parseQuantity(timeText, Unit::Second).value_or(-1);
    if (time < 0 || time > 1e9)
        throw UsageError{"--time takes a number of seconds, from 0"};
    return edit.run([&](const Document& document, EditConsent) {
        const Entity subject = edit.subjectIn(document);
        const bool joint = subject.kind == Entity::Kind::Joint;
        const std::string& text = joint ? position : pose;
        if (!(joint ? pose : position).empty() || text.empty() != unset)
            throw UsageError{"keyframe needs a --model with a --pose, a --joint with a --position, or "
                             "either with --unset"};
        return setKeyframe(document, subject, time,
                           unset ? std::vector<double>() : keyframeValueOf(document.world(), subject, text));
    });
}

} // namespace rigsight
