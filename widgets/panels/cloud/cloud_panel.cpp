#include "widgets/panels/cloud/cloud_panel.h"

#include "core/api/cloud_frames.h"
#include "core/base/text.h"
#include "core/live/preview/preview_loop.h"
#include "core/model/class_names.h"
#include "core/model/world.h"
#include "widgets/common/controls.h"
#include "widgets/common/long_job.h"
#include "widgets/common/open_gl.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"
#include "widgets/panels/cloud/cloud_window.h"
#include "widgets/session/workspace.h"

#include <QComboBox>

#include <QFutureWatcher>
#include <QToolBar>
#include <QVBoxLayout>
#include <QtConcurrent/QtConcurrentRun>

namespace rigsight {

struct CloudPanel::State {
    struct Merged {
        CloudWindow::Points points = std::make_shared<const std::vector<CloudPoint>>();
        Pose worldFromFrame = Pose::Identity();
        std::vector<std::string> sensorNames; ///< Indexed by `CloudPoint::source`.
    };

    std::map<std::string, CloudReading> clouds; ///< Keyed by sensor id.
    Merged shown;
    QFutureWatcher<Merged> merging;
    bool mergeAgain = false;
    bool seen = false;
    bool framed = false;
};

CloudPanel::CloudPanel(Workspace& workspace)
    : workspace_(workspace),
      state_(std::make_unique<State>()),
      frame_(newChoice("cloud frame", "The frame in which points are given")),
      colouring_(newChoice("cloud colour", "What the colours show",
                           {{"Image", static_cast<int>(CloudColouring::Image)},
                            {"Height", static_cast<int>(CloudColouring::Height)},
                            {"Label", static_cast<int>(CloudColouring::Label)},
                            {"Intensity", static_cast<int>(CloudColouring::Intensity)}})),
      voxel_(newChoice("cloud voxel", "The leaf size of the voxel grid",
                       {{"All points", 0.0},
                        {"5 mm", 0.005},
                        {"1 cm", 0.01},
                        {"2 cm", 0.02},
                        {"5 cm", 0.05},
                        {"10 cm", 0.1},
                        {"25 cm", 0.25},
                        {"1 m", 1.0}})),
      status_(new ElidedLabel("footer")) {
    setObjectName("cloud");
    status_->setObjectName("cloud status");
    frame_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    frame_->setMinimumContentsLength(12);
    QToolBar* bar = newPanelBar();
    for (const auto& [title, choice] :
         {std::pair{" Frame ", frame_}, {"  Colour ", colouring_}, {"  Voxel ", voxel_}}) {
        bar->addWidget(plainLabel(title, "muted"));
        bar->addWidget(choice);
        connect(choice, &QComboBox::activated, this, &CloudPanel::merge);
    }
    addStretch(*bar);
    addCommand(bar, "frame", "Frame the cloud", {}, [this] {
        if (window_)
            window_->frameAll();
    })->setObjectName("frame cloud");
    export_ = addCommand(
        bar, "save", "Export the cloud…", {}, [this] { exportPoints(); },
        "Save the cloud that is shown, as PCD or PLY");
    export_->setObjectName("export cloud");
    stackIn(this, {bar, status_});

    connect(&state_->merging, &QFutureWatcherBase::finished, this, &CloudPanel::showMerged);
    connect(&workspace.live(), &LiveView::previewReady, this, [this](const Preview& preview) {
        if (preview.cloud && state_->seen)
            state_->clouds.insert_or_assign(preview.sensorId, *preview.cloud);
        else if (!preview.coarse)
            state_->clouds.erase(preview.sensorId);
    });
    connect(&workspace.live(), &LiveView::settled, this, &CloudPanel::merge);
    connect(&workspace, &Workspace::changed, this, &CloudPanel::listFrames);
    connect(&workspace, &Workspace::opened, this, [this](bool anotherFile) {
        if (anotherFile) {
            state_->clouds.clear();
            state_->framed = false;
        }
    });
}

CloudPanel::~CloudPanel() {
    state_->merging.waitForFinished();
}

void CloudPanel::setDockVisible(bool seen) {
    if (std::exchange(state_->seen, seen) == seen)
        return;
    if (auto* column = static_cast<QVBoxLayout*>(layout()); seen && column->count() == 2) {
        if (openGlSupport() != OpenGl::None) {
            window_ = new CloudWindow;
            connect(window_, &CloudWindow::picked, this, &CloudPanel::describe);
        }
        column->insertWidget(1, window_ ? newContainerFor(window_) : newOpenGlPlaceholder("cloud view"), 1);
    }
    state_->clouds.clear();
    status_->setText("Measuring…");
    listFrames();
    workspace_.live().changeOptions([seen](PreviewOptions& options) { options.clouds = seen; });
}

void CloudPanel::listFrames() {
    if (!state_->seen)
        return;
    const QString chosen = frame_->currentText();
    frame_->clear();
    for (const NamedFrame& frame : cloudFramesOf(workspace_.world(), {}))
        frame_->addItem(qt(frame.name));
    frame_->setCurrentText(chosen);
}

void CloudPanel::merge() {
    state_->mergeAgain = state_->merging.isRunning();
    if (!state_->seen || state_->mergeAgain)
        return;
    const World& world = workspace_.world();
    State::Merged merged;
    std::vector<CloudReading> clouds;
    for (const auto& [id, cloud] : state_->clouds) {
        if (const Sensor* sensor = world.findSensor(id)) {
            clouds.push_back(cloud);
            merged.sensorNames.push_back(world.shortName(*sensor));
        }
    }
    for (const NamedFrame& frame : cloudFramesOf(world, workspace_.live().shown()))
        if (qt(frame.name) == frame_->currentText())
            merged.worldFromFrame = frame.worldFromFrame;
    state_->merging.setFuture(
        QtConcurrent::run([merged, clouds, voxel = voxel_->currentData().toDouble(),
                           colouring = static_cast<CloudColouring>(colouring_->currentData().toInt())] {
            std::vector<CloudPoint> points =
                voxelDownsample(mergeClouds(clouds, merged.worldFromFrame.inverse()), voxel);
            recolour(points, colouring);
            return State::Merged{std::make_shared<const std::vector<CloudPoint>>(std::move(points)),
                                 merged.worldFromFrame, merged.sensorNames};
        }));
}

void CloudPanel::showMerged() {
    state_->shown = state_->merging.result();
    const bool any = !state_->shown.points->empty();
    export_->setEnabled(any);
    if (window_) {
        window_->setPoints(state_->shown.points, state_->shown.worldFromFrame);
        if (any && !std::exchange(state_->framed, true))
            window_->frameAll();
    }
    describe(nullptr);
    if (state_->mergeAgain)
        merge();
}

void CloudPanel::describe(const CloudPoint* point) {
    const State::Merged& shown = state_->shown;
    if (shown.sensorNames.empty())
        return status_->setText("No sensor gives a cloud. The Library has depth cameras and lidars.");
    if (!point)
        return status_->setText(
            QLocale(QLocale::English).toString(static_cast<qulonglong>(shown.points->size())) +
            " points from " + qt(listed(shown.sensorNames)) + ". Click one to read it.");
    QStringList parts{QString("x %1  y %2  z %3 m")
                          .arg(point->position.x(), 0, 'f', 3)
                          .arg(point->position.y(), 0, 'f', 3)
                          .arg(point->position.z(), 0, 'f', 3),
                      "from " + qt(shown.sensorNames.at(point->source))};
    if (point->label != 0)
        parts << qt(classNamesOf(workspace_.world())[point->label]) + QString(", label %1").arg(point->label);
    if (point->intensity != 0)
        parts << QString("intensity %1").arg(point->intensity);
    status_->setText(parts.join(" · "));
}

void CloudPanel::exportPoints() {
    const CloudWindow::Points points = state_->shown.points;
    const std::string file =
        chooseFileToWrite(window(), "Export the cloud", "cloud.pcd", "Point clouds (*.pcd *.ply)")
            .toStdString();
    if (file.empty())
        return;
    if (const auto failure = runLongJob("Exporting", [&] { writePoints(file, *points); }))
        tell(window(), *failure);
    else
        Q_EMIT workspace_.statusMessage("Wrote " + qt(file) + ".");
}

} // namespace rigsight
