#pragma once

// The timeline below the previews.

#include "widgets/common/controls.h"
#include "widgets/panels/motion/keyframe_button.h"
#include "widgets/panels/motion/time_ruler.h"
#include "widgets/session/workspace.h"

#include <QElapsedTimer>

namespace rigsight {

/// Plays, steps and scrubs the world's motion, sets keyframes and triggers cameras.
class TimelineBar : public QWidget {
public:
    explicit TimelineBar(Workspace& workspace);

private:
    void refresh();
    void play(bool on);
    void advance();
    void step(int frames);

    Workspace& workspace_;
    QAction* play_;
    TimeRuler* ruler_ = withName("time", new TimeRuler);
    QLabel* clock_ = plainLabel("", "muted");
    KeyframeButton* key_;
    QAction* trigger_;
    QElapsedTimer sinceStep_;
    Delay pause_{0, [this] { advance(); }};
};

} // namespace rigsight
