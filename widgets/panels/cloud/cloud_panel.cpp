#include "widgets/panels/cloud/cloud_panel.h"

#include "core/api/cloud_frames.h"
#include "core/base/text.h"
#include "core/live/preview/preview_loop.h"
#include "core/model/class_names.h"
#include "core/model/world.h"
#include "widgets/common/job_pool.h"
#include "widgets/common/open_gl.h"
#include "widgets/common/prompts.h"

#include <QtConcurrent/QtConcurrentRun>

namespace rigsight {

CloudPanel::CloudPanel(Workspace& workspace)
    : workspace_(workspace),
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
                        {"1 m", 1.0}})) {
    setObjectName("cloud");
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
    addCommand(bar, {.name = "frame cloud", .text = "Frame the cloud", .icon = "frame"}, [this] {
        if (window_)
            window_->frameAll();
    });
    export_ = addCommand(
        bar, {"export cloud", "Export the cloud…", {}, "Save the cloud that is shown, as PCD or PLY", "save"},
        [this] { exportPoints(); });
    stackIn(this, {bar, status_});

    connect(&merging_, &QFutureWatcherBase::finished, this, &CloudPanel::showMerged);
    connect(&workspace.live(), &LiveView::previewReady, this, [this](const Preview& preview) {
        if (preview.cloud && seen_)
            clouds_.insert_or_assign(preview.sensorId, *preview.cloud);
        else if (!preview.coarse)
            clouds_.erase(preview.sensorId);
    });
    connect(&workspace.live(), &LiveView::settled, this, &CloudPanel::merge);
    connect(&workspace, &Workspace::changed, this, &CloudPanel::listFrames);
    connect(&workspace, &Workspace::opened, this, [this](bool anotherFile) {
        if (anotherFile) {
            clouds_.clear();
            framed_ = false;
        }
    });
}

void CloudPanel::setDockVisible(bool seen) {
    if (std::exchange(seen_, seen) == seen)
        return;
    if (auto* column = static_cast<QVBoxLayout*>(layout()); seen && column->count() == 2) {
        if (openGlSupport() != OpenGl::None) {
            window_ = new CloudWindow;
            connect(window_, &CloudWindow::picked, this, &CloudPanel::describe);
        }
        column->insertWidget(1, window_ ? newContainerFor(window_) : newOpenGlPlaceholder("cloud view"), 1);
    }
    clouds_.clear();
    status_->setText("Measuring…");
    listFrames();
    workspace_.live().changeOptions([seen](PreviewOptions& options) { options.cloudsInPanel = seen; });
}

void CloudPanel::listFrames() {
    if (!seen_)
        return;
    const QString chosen = frame_->currentText();
    frame_->clear();
    for (const NamedFrame& frame : cloudFramesOf(workspace_.world(), {}))
        frame_->addItem(qt(frame.name));
    frame_->setCurrentText(chosen);
}

void CloudPanel::merge() {
    mergeAgain_ = merging_.isRunning();
    if (!seen_ || mergeAgain_)
        return;
    const World& world = workspace_.world();
    Merged merged;
    std::vector<CloudReading> clouds;
    for (const auto& [id, cloud] : clouds_) {
        if (const Sensor* sensor = world.findSensor(id)) {
            clouds.push_back(cloud);
            merged.sensorNames.push_back(world.shortName(*sensor));
        }
    }
    for (const NamedFrame& frame : cloudFramesOf(world, workspace_.live().shown()))
        if (qt(frame.name) == frame_->currentText())
            merged.worldFromFrame = frame.worldFromFrame;
    merging_.setFuture(QtConcurrent::run(
        jobPool(), [merged, clouds, voxel = voxel_->currentData().toDouble(),
                    colouring = static_cast<CloudColouring>(colouring_->currentData().toInt())] {
            std::vector<CloudPoint> points =
                voxelDownsample(mergeClouds(clouds, merged.worldFromFrame.inverse()), voxel);
            recolour(points, colouring);
            return Merged{std::make_shared<const std::vector<CloudPoint>>(std::move(points)),
                          merged.worldFromFrame, merged.sensorNames};
        }));
}

void CloudPanel::showMerged() {
    shown_ = merging_.result();
    const bool any = !shown_.points->empty();
    export_->setEnabled(any);
    if (window_) {
        window_->setPoints(shown_.points, shown_.worldFromFrame);
        if (any && !std::exchange(framed_, true))
            window_->frameAll();
    }
    describe(nullptr);
    if (mergeAgain_)
        merge();
}

void CloudPanel::describe(const CloudPoint* point) {
    const Merged& shown = shown_;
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
    const CloudWindow::Points points = shown_.points;
    const std::string file =
        chooseFileToWrite(window(), "Export the cloud", "cloud.pcd", "Point clouds (*.pcd *.ply)")
            .toStdString();
    if (!file.empty() && runOrShowError(window(), "Exporting", [&] { writePoints(file, *points); }))
        Q_EMIT workspace_.statusMessage("Wrote " + qt(file) + ".");
}

} // namespace rigsight
