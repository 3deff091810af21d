// Drives a model with the arrow keys, and records where it goes.
#pragma once

#include "core/model/kinematics/motion.h"
#include "widgets/panels/scene/scene_view.h"
#include <QElapsedTimer>
#include <QTimer>
#include <set>

namespace rigsight {

/// The drive is a trial: the previews follow it, and the document does not change.
class KeyboardDrive : public QObject {
public:
    /// The keys are read from `panel`.
    KeyboardDrive(Workspace& workspace, SceneView& view, QWidget* panel);

    /// `speed` is in m/s. The model must exist.
    void start(const Entity& model, double speed);
    bool isOn() const { return timer_.isActive(); }
    /// Ends the trial, and returns the model's world poses since it began.
    Keyframes<Pose> stop();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void step();

    Workspace& workspace_;
    SceneView& view_;
    QTimer timer_;
    QElapsedTimer clock_;
    std::set<int> keys_; ///< Those that are held down.
    std::string model_;
    double speed_ = 0;
    std::map<std::string, Vec3> wheels_; ///< Each joint's `Wheel::anglePerTravel`, by its id.
    Vec3 travel_ = Vec3::Zero();
    Keyframes<Pose> poses_;
};

} // namespace rigsight
