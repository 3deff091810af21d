#pragma once

#include <QWidget>

#include <memory>

class QComboBox;
class QLabel;

namespace rigsight {

struct CloudPoint;
class CloudWindow;
class Workspace;

/// The clouds of all depth cameras and lidars as one. They are worked out only while it is seen.
class CloudPanel : public QWidget {
public:
    explicit CloudPanel(Workspace& workspace);
    ~CloudPanel() override;

    /// Docks call this: one behind a tab is not hidden.
    void setSeen(bool seen);
    /// Null without OpenGL, and until the panel has been seen.
    CloudWindow* view() const { return window_; }

private:
    struct State;

    void listFrames();
    void merge();
    void showMerged();
    void describe(const CloudPoint* point);
    void exportPoints();

    Workspace& workspace_;
    std::unique_ptr<State> state_;
    QComboBox* frame_;
    QComboBox* colouring_;
    QComboBox* voxel_;
    QAction* export_;
    QLabel* status_;
    CloudWindow* window_ = nullptr;
};

} // namespace rigsight
