#include "widgets/panels/analysis/real_frame_dialog.h"

#include "core/analysis/fit/frame_comparison.h"
#include "core/datasets/frame.h"
#include "core/document/document.h"
#include "widgets/session/workspace.h"

namespace rigsight {

RealFrameDialog::RealFrameDialog(Workspace& workspace, std::string sensorId, QWidget* parent)
    : FormDialog(parent), workspace_(workspace), sensorId_(std::move(sensorId)) {
    setWindowTitle("Compare " + qt(workspace.world().findSensor(sensorId_)->name) + " with a real frame");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1100, 680);
    path_->box().setPlaceholderText("An image, a folder or a bag");
    frame_->setPrefix("frame ");
    stream_->setMinimumContentsLength(16);
    opacity_->setRange(0, 100);
    opacity_->setToolTip("How much of the simulated frame shows");
    opacity_->setMaximumWidth(120);
    auto* column = new QVBoxLayout(this);
    QHBoxLayout* choices = rowIn(nullptr, {path_, stream_, frame_, view_, opacity_});
    choices->setStretch(0, 1);
    column->addLayout(choices);
    column->addWidget(image_, 2);
    column->addWidget(results_, 1);
    connect(path_, &FolderBox::committed, this, [this] {
        stream_->clear();
        frame_->setValue(0);
        start();
    });
    connect(stream_, &QComboBox::activated, this, [this] {
        frame_->setValue(0);
        start();
    });
    connect(frame_, &QSpinBox::valueChanged, this, &RealFrameDialog::start);
    connect(&workspace, &Workspace::changed, this, &RealFrameDialog::start);
    connect(view_, &QComboBox::currentIndexChanged, this, &RealFrameDialog::showImage);
    connect(opacity_, &QSlider::valueChanged, this, &RealFrameDialog::showImage);
    showImage();
    start();
}

void RealFrameDialog::start() {
    const Sensor* sensor = workspace_.document() ? workspace_.world().findSensor(sensorId_) : nullptr;
    if (!sensor)
        return reject();
    image_->setStale();
    if (path_->path().empty())
        return results_->setPage({.note = "Choose a frame that the real camera took from the same place. You "
                                          "can edit the model while this is open."});
    job_.request(100, [this, world = workspace_.document()->snapshot().world,
                       assets = workspace_.document()->assets(), sensor,
                       overrides = workspace_.live().shown(), path = path_->path(),
                       name = stream_->currentText().toStdString(), index = frame_->value()] {
        Diagnostics ignored;
        std::vector<RealStream> streams = openRealRecording(path, {}, ignored);
        QStringList names;
        for (const RealStream& stream : streams)
            names << qt(stream.source->name);
        std::erase_if(streams, [&](const RealStream& stream) {
            return names.contains(qt(name)) && stream.source->name != name;
        });
        Frame frame(world, *assets, overrides, {.measure = {.clouds = false}});
        return [this, names,
                comparison =
                    std::make_shared<const FrameComparison>(compareFrames(frame, *sensor, streams, index))] {
            comparison_ = comparison;
            stream_->clear();
            stream_->addItems(names);
            stream_->setCurrentText(qt(comparison->stream));
            frame_->setMaximum(static_cast<int>(comparison->frames) - 1);
            results_->setPage({.tables = {comparison->table()}});
            showImage();
        };
    });
}

void RealFrameDialog::showImage() {
    const bool overlays = view_->currentData().toBool();
    opacity_->setEnabled(overlays);
    if (!comparison_)
        return;
    const Image<Rgb8> image =
        overlays ? comparison_->overlay(opacity_->value() / 100.0) : comparison_->sideBySide();
    image_->setSheet(&image);
}

} // namespace rigsight
