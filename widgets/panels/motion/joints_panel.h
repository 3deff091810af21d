#pragma once

#include <QScrollArea>

namespace rigsight {

struct Joint;
class NumberEditor;
class Section;
class Workspace;

/// A slider for each joint that moves by itself. Bending one is no edit until it gets a keyframe.
class JointsPanel : public QScrollArea {
public:
    explicit JointsPanel(Workspace& workspace);

private:
    void rebuild();
    void addJoint(Section& section, const Joint& joint);
    void showPositions();

    Workspace& workspace_;
    std::string shownJoints_ = "?"; ///< What the rows stand for.
    std::map<std::string, NumberEditor*> editors_;
    bool bending_ = false;
};

} // namespace rigsight
