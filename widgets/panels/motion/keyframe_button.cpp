#include "widgets/panels/motion/keyframe_button.h"

#include "core/document/document.h"
#include "core/edits/project/motion_edits.h"
#include "core/model/kinematics/placement.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"

namespace rigsight {

KeyframeButton::KeyframeButton(Workspace& workspace) : workspace_(workspace) {
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QToolButton::clicked, this, &KeyframeButton::toggleKey);
    connect(&workspace, &Workspace::changed, this, &KeyframeButton::refresh);
    connect(&workspace.live(), &LiveView::moved, this, &KeyframeButton::refresh);
    refresh();
}

void KeyframeButton::setSubject(const Entity& subject) {
    subject_ = subject;
    refresh();
}

bool KeyframeButton::isKeyed() const {
    const Overrides& baseOverrides = workspace_.live().baseOverrides();
    return !baseOverrides.jointPositions.contains(subject_.id) &&
           std::ranges::any_of(keyframeTimes(workspace_.world(), subject_),
                               [&](double time) { return std::abs(time - baseOverrides.time) <= 5e-4; });
}

void KeyframeButton::refresh() {
    setEnabled(indexOf(workspace_.world(), subject_) != none);
    const bool keyed = isEnabled() && isKeyed();
    if (property("keyed") != QVariant(keyed))
        setIcon(theme::icon(keyed ? "key-set" : "key"));
    setProperty("keyed", keyed);
    if (!isEnabled())
        return setToolTip("Select a model to give it keyframes");
    const std::string hint = subject_.kind == Entity::Kind::Model
                                 ? "\nAfter the first, moving it at another time sets one there."
                                 : "";
    setToolTip(tooltipOf((keyed ? "Remove this keyframe of " : "Set a keyframe for ") +
                         ownNameOf(workspace_.world(), subject_) + hint));
}

void KeyframeButton::toggleKey() {
    const World& world = workspace_.world();
    const Overrides& baseOverrides = workspace_.live().baseOverrides();
    const int index = indexOf(world, subject_);
    const bool isJoint = subject_.kind == Entity::Kind::Joint;
    std::vector<double> value;
    if (!isKeyed() && isJoint)
        value = {jointPositionOf(world, world.joints[index], baseOverrides)};
    else if (!isKeyed())
        std::ranges::copy(xyzRpyOf(place(world, baseOverrides).worldFromModel[index]),
                          std::back_inserter(value));
    LiveView& live = workspace_.live(); // copied out, because the edit may delete this button
    const Entity subject = subject_;
    editOrShowError(window(), workspace_,
                    [&, time = baseOverrides.time](const Document& document, EditConsent) {
                        return setKeyframe(document, subject, time, value);
                    });
    if (isJoint)
        live.setJoint(subject.id, std::nullopt);
}

} // namespace rigsight
