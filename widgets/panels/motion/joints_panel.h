#pragma once

// The Joints panel, which poses the model's joints.

#include <QScrollArea>

namespace rigsight {

struct Joint;
class NumberEditor;
class Section;
class Workspace;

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
