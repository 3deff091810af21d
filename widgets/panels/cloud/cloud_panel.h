#pragma once

// The Cloud panel, which shows the sensors' point clouds in 3D.

#include "core/sensors/reading.h"
#include "widgets/common/controls.h"
#include "widgets/panels/cloud/cloud_window.h"
#include "widgets/session/workspace.h"

#include <QFutureWatcher>
#include <map>

namespace rigsight {

/// Merges the point clouds of all depth cameras and lidars. They are computed only while the panel is
/// visible.
class CloudPanel : public QWidget {
public:
    explicit CloudPanel(Workspace& workspace);
    ~CloudPanel() override { merging_.waitForFinished(); }

    /// Tells the panel whether its dock is visible. A dock behind another tab gets no hide event.
    void setDockVisible(bool seen);
    /// Returns the 3D view, which is null without OpenGL and until the panel is first shown.
    CloudWindow* view() const { return window_; }

private:
    struct Merged {
        CloudWindow::Points points = std::make_shared<const std::vector<CloudPoint>>();
        Pose worldFromFrame = Pose::Identity();
        std::vector<std::string> sensorNames; ///< Indexed by `CloudPoint::source`.
    };

    void listFrames();
    void merge();
    void showMerged();
    void describe(const CloudPoint* point);
    void exportPoints();

    Workspace& workspace_;
    std::map<std::string, CloudReading> clouds_; ///< Keyed by sensor id.
    Merged shown_;
    QFutureWatcher<Merged> merging_;
    bool mergeAgain_ = false;
    bool seen_ = false;
    bool framed_ = false;
    QComboBox* frame_ = newChoice("cloud frame", "The frame in which points are given");
    QComboBox* colouring_;
    QComboBox* voxel_;
    QAction* export_;
    QLabel* status_ = withName("cloud status", new ElidedLabel("", "footer"));
    CloudWindow* window_ = nullptr;
};

} // namespace rigsight
