#include "widgets/panels/datasets/dataset_panel.h"

#include "core/datasets/readers/playback.h"
#include "core/live/preview/preview.h"
#include "widgets/common/theme.h"

namespace rigsight {

DatasetPanel::DatasetPanel(const QList<QAction*>& openers)
    : opener_([this](const Diagnostic& problem) { showMessage(qt(problem.text())); }),
      decoder_([this](const Diagnostic& problem) {
          decoding_ = false;
          showMessage(qt(problem.text()));
          if (wantsAnother_)
              wantFrame();
      }) {
    setObjectName("dataset panel");
    message_->setAlignment(Qt::AlignCenter);
    message_->setMargin(30);
    auto* screen = new QWidget;
    screen->setObjectName("previews"); // gives it the previews' background in the style sheet
    screen->setAttribute(Qt::WA_StyledBackground);
    stackIn(screen, {view_, message_});
    auto* player = new QWidget;
    QVBoxLayout* column = stackIn(player, {screen, newTransport(), detection_});
    column->setStretch(0, 2);
    column->setStretch(2, 1);
    detection_->hide();
    auto* middle = new QWidget;
    rowIn(middle, {player, statistics_}, 0)->setStretch(0, 1);
    stackIn(this, {newTopBar(openers), middle, footer_})->setStretch(1, 1);
    setFocusProxy(slider_);

    connect(chooser_, &QComboBox::currentIndexChanged, this, &DatasetPanel::showStream);
    connect(slider_, &QSlider::valueChanged, this, &DatasetPanel::wantFrame);
    connect(detection_, &PlayedDetection::changed, this, &DatasetPanel::wantFrame);
    connect(fov_, &QLineEdit::editingFinished, this, &DatasetPanel::wantFrame);
    connect(view_, &ImageView::read, this, [this](QString text) {
        footer_->setText(text.isEmpty() ? about_ : text.replace("\n", "   ·   "));
    });
    connect(&player_, &QTimer::timeout, this, [this] {
        if (!decoding_)
            slider_->setValue((slider_->value() + 1) % (slider_->maximum() + 1));
    });
}

QWidget* DatasetPanel::newTopBar(const QList<QAction*>& openers) {
    QToolBar* bar = newPanelBar();
    bar->addActions(openers);
    bar->addSeparator();
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    chooser_->setMaximumWidth(420);
    bar->addWidget(chooser_);
    bar->addSeparator();
    const auto toggle = [&](const QString& name, const QString& text, Qt::Key key, const QString& help) {
        QAction* action =
            addToggle(bar, {"played " + name, text, {key}, help, name}, [this](bool) { showOverlays(); });
        qobject_cast<QToolButton*>(bar->widgetForAction(action))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        return action;
    };
    boxes_ = toggle("boxes", "Boxes", Qt::Key_B, "Draws boxes with their class names");
    masks_ = toggle("layers", "Masks", Qt::Key_M, "Tints each object, where the recording has masks");
    rectify_ =
        toggle("frame", "Rectify", Qt::Key_R, "Removes the distortion, using the recording's camera info");
    detect_ = toggle("marker", "Detect", Qt::Key_D, "Markers, hot spots, a network or a file of results");
    connect(detect_, &QAction::toggled, this, [this](bool on) {
        detection_->setVisible(on);
        boxes_->setChecked(!on); // detections are drawn as boxes too
        wantFrame();
    });
    boxes_->setChecked(true);
    connect(rectify_, &QAction::toggled, this, &DatasetPanel::wantFrame);
    fov_->setPlaceholderText("Field of view: 60°");
    fov_->setToolTip(tooltipOf("Gazebo saves 3D boxes with no camera info. Enter the camera's horizontal "
                               "field of view, in degrees"));
    fov_->setFixedWidth(fontMetrics().averageCharWidth() * 22);
    fovShown_ = bar->addWidget(fov_);
    fovShown_->setVisible(false);
    bar->addWidget(title_);
    QAction* close =
        addCommand(bar, {"close dataset", "Close", {QKeySequence::Close}, "Back to the model", "close"},
                   [this] { Q_EMIT closed(); });
    qobject_cast<QToolButton*>(bar->widgetForAction(close))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return bar;
}

QWidget* DatasetPanel::newTransport() {
    QToolBar* bar = newPanelBar();
    addCommand(bar, {"previous played frame", "Previous frame", {Qt::Key_Left}, "", "step-back"},
               [this] { slider_->setValue(slider_->value() - 1); });
    play_ =
        addToggle(bar, {"play dataset", "Play", {Qt::Key_Space}, "", "play"}, [this](bool on) { play(on); });
    addCommand(bar, {"next played frame", "Next frame", {Qt::Key_Right}, "", "step-forward"},
               [this] { slider_->setValue(slider_->value() + 1); });
    bar->addWidget(slider_);
    position_->setMinimumWidth(fontMetrics().averageCharWidth() * 18);
    position_->setAlignment(Qt::AlignCenter);
    bar->addWidget(position_);
    return bar;
}

void DatasetPanel::open(const QString& path) {
    streams_.clear();
    chooser_->clear();
    showStream();
    title_->setText(path);
    showMessage("Opening " + path + "…");
    opener_.request(0, [this, file = path.toStdString()] {
        Diagnostics problems;
        PlayedStreams streams = openDataset(file, problems);
        return [this, streams, problems] {
            streams_ = streams;
            detection_->setStreams(streams);
            if (!problems.empty())
                title_->setText(qt(problems[0].text()));
            for (const auto& each : streams)
                chooser_->addItem(qt(each->name));
        };
    });
}

std::shared_ptr<const PlayedStream> DatasetPanel::stream() const {
    return chooser_->currentIndex() >= 0 && chooser_->currentIndex() < std::ssize(streams_)
               ? streams_[chooser_->currentIndex()]
               : nullptr;
}

void DatasetPanel::showStream() {
    decoder_.cancel();
    decoding_ = false;
    slider_->setMaximum(stream() ? static_cast<int>(stream()->size()) - 1 : 0);
    statistics_->count(stream());
    view_->resetZoom();
    wantFrame();
}

// Decodes one frame at a time, then skips to the latest one requested, so that scrubbing stays responsive.
void DatasetPanel::wantFrame() {
    const int index = slider_->value();
    position_->setText(stream() ? QString("%1 of %2").arg(index + 1).arg(stream()->size()) : "");
    wantsAnother_ = decoding_;
    if (decoding_ || !stream())
        return;
    decoding_ = true;
    ShowOptions options{.rectifies = rectify_->isChecked() && !detect_->isChecked()};
    if (const double degrees = fov_->text().remove("°").toDouble(); degrees > 0 && degrees < 180)
        options.assumedFov = degrees * degree;
    decoder_.request(0, [this, source = stream(), index, options,
                         find = detect_->isChecked() ? detection_->finder() : nullptr] {
        const PlayedFrame frame = source->frame(static_cast<size_t>(index));
        const BoxesReading shown = shownFrame(frame, options);
        const PlayedDetection::Found found =
            find ? find(*source, static_cast<size_t>(index), frame) : PlayedDetection::Found();
        auto pane = std::make_shared<const PreviewPane>(PreviewPane{.display = displayImageOf(shown.image),
                                                                    .image = shown.image,
                                                                    .truth = shown,
                                                                    .findings = found.findings});
        return [this, pane, frame, page = found.page] {
            detection_->showPage(page);
            decoding_ = false;
            rectify_->setEnabled(frame.calibration && !detect_->isChecked());
            fovShown_->setVisible(frame.needsFov());
            QStringList facts{qt(frame.name), frame.time ? QString("%1 s").arg(*frame.time, 0, 'f', 3) : "",
                              QString("%1×%2").arg(pane->image.width()).arg(pane->image.height())};
            facts.removeAll("");
            footer_->setText(about_ = facts.join("   ·   "));
            view_->setPane(pane);
            showOverlays();
            showMessage("");
            if (wantsAnother_)
                wantFrame();
        };
    });
}

void DatasetPanel::showOverlays() {
    view_->setOverlays({.boxes = boxes_->isChecked(),
                        .names = boxes_->isChecked(),
                        .masks = masks_->isChecked(),
                        .lanes = boxes_->isChecked()});
}

void DatasetPanel::showMessage(const QString& text) {
    message_->setText(text);
    message_->setVisible(!text.isEmpty());
    view_->setVisible(text.isEmpty());
    if (!text.isEmpty())
        footer_->clear();
}

void DatasetPanel::play(bool on) {
    play_->setChecked(on);
    play_->setIcon(theme::icon(on ? "pause" : "play"));
    on ? player_.start(100) : player_.stop();
}

} // namespace rigsight
