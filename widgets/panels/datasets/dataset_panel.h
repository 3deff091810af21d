#pragma once

// The player for datasets and bags.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/analysis/played_detection.h"
#include "widgets/panels/datasets/statistics_view.h"
#include "widgets/panels/preview/image_view.h"

#include <QSlider>

namespace rigsight {

/// Plays a recording with its annotations. Opening, decoding and counting all happen off the UI thread.
class DatasetPanel : public QWidget {
    Q_OBJECT
public:
    /// `openers` are added to the panel's toolbar.
    explicit DatasetPanel(const QList<QAction*>& openers);

    void open(const QString& path);

Q_SIGNALS:
    void closed();

protected:
    void hideEvent(QHideEvent*) override { play(false); }

private:
    QWidget* newTopBar(const QList<QAction*>& openers);
    QWidget* newTransport();
    std::shared_ptr<const PlayedStream> stream() const;
    void showStream();
    void wantFrame();
    void play(bool on);
    void showOverlays();
    void showMessage(const QString& text);

    std::vector<std::shared_ptr<PlayedStream>> streams_;
    QComboBox* chooser_ = newChoice("stream", "The camera, topic or split to play");
    QLabel* title_ = newBarNote();
    ImageView* view_ = withName("played image", new ImageView);
    QLabel* message_ = withName("dataset message", wrappedLabel("", "muted"));
    QLabel* footer_ = withName("played frame", new ElidedLabel("", "footer"));
    QSlider* slider_ = withName("scrubber", new QSlider(Qt::Horizontal));
    QLabel* position_ = plainLabel("", "muted");
    QLineEdit* fov_ = newTextBox("assumed fov");
    StatisticsView* statistics_ = new StatisticsView;
    PlayedDetection* detection_ = new PlayedDetection;
    QAction* boxes_ = nullptr;
    QAction* masks_ = nullptr;
    QAction* rectify_ = nullptr;
    QAction* detect_ = nullptr;
    QAction* fovShown_ = nullptr;
    QAction* play_ = nullptr;
    /// Describes the current frame, for the footer while the pointer is off the image.
    QString about_;
    QTimer player_;
    LatestJob opener_;
    LatestJob decoder_;
    bool decoding_ = false, wantsAnother_ = false;
};

} // namespace rigsight
