#pragma once

// The Cloud panel, which shows the sensors' point clouds in 3D.

#include <QWidget>

#include <memory>

class QComboBox;
class QLabel;

namespace rigsight {

struct CloudPoint;
class CloudWindow;
class Workspace;

/// Merges the point clouds of all depth cameras and lidars. They are computed only while the panel is
/// visible.
class CloudPanel : public QWidget {
public:
    explicit CloudPanel(Workspace& workspace);
    ~CloudPanel() override;

    /// Tells the panel whether its dock is visible. A dock behind another tab gets no hide event.
    void setDockVisible(bool seen);
    /// Returns the 3D view, which is null without OpenGL and until the panel is first shown.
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
