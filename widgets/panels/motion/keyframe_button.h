#pragma once

// The button that sets or removes a keyframe.

#include "core/model/entity.h"
#include "widgets/session/workspace.h"

#include <QToolButton>

namespace rigsight {

/// Sets a keyframe at the current time, from a model's displayed pose or a joint's displayed position. If
/// that keyframe already exists, the button removes it.
class KeyframeButton : public QToolButton {
public:
    explicit KeyframeButton(Workspace& workspace);

    void setSubject(const Entity& subject);

private:
    bool isKeyed() const;
    void refresh();
    void toggleKey();

    Workspace& workspace_;
    Entity subject_;
};

} // namespace rigsight
