#pragma once

#include "core/model/entity.h"

#include <QToolButton>

namespace rigsight {

class Workspace;

/// Gives a model or a joint a keyframe at the present time, as it is shown. Where that very one is there
/// already, it removes it.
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
