#pragma once

// The timeline below the previews.

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;

namespace rigsight {

class KeyframeButton;
class TimeRuler;
class Workspace;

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
    TimeRuler* ruler_;
    QLabel* clock_;
    KeyframeButton* key_;
    QAction* trigger_;
    QElapsedTimer sinceStep_;
    QTimer pause_;
};

} // namespace rigsight
