#pragma once

// The Joints panel, which poses the model's joints.

#include "widgets/common/controls.h"
#include "widgets/panels/inspector/number_editor.h"
#include "widgets/session/workspace.h"

namespace rigsight {

struct Joint;

/// Shows a slider for each movable joint that is not a mimic joint. Moving one edits nothing until the user
/// sets a keyframe.
class JointsPanel : public QScrollArea {
public:
    explicit JointsPanel(Workspace& workspace);

private:
    void rebuild();
    void addJoint(Section& section, const Joint& joint);
    void showPositions();

    Workspace& workspace_;
    std::string shownJoints_ = "?"; ///< The joints and limits that the rows were built for.
    std::map<std::string, NumberEditor*> editors_;
    bool bending_ = false;
};

} // namespace rigsight
