#pragma once

// The player for datasets and bags.

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;

namespace rigsight {

class LatestJob;
class ImageView;
class PlayedDetection;
class PlayedStream;
class StatisticsView;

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
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* newTopBar(const QList<QAction*>& openers);
    QWidget* newTransport();
    std::shared_ptr<const PlayedStream> stream() const;
    void showStream();
    void wantFrame();
    void showOverlays();
    void showMessage(const QString& text);

    std::vector<std::shared_ptr<PlayedStream>> streams_;
    QComboBox* chooser_;
    QLabel* title_;
    ImageView* view_;
    QLabel* message_;
    QLabel* footer_;
    QSlider* slider_;
    QLabel* position_;
    QLineEdit* fov_;
    StatisticsView* statistics_;
    PlayedDetection* detection_;
    QAction* boxes_ = nullptr;
    QAction* masks_ = nullptr;
    QAction* rectify_ = nullptr;
    QAction* detect_ = nullptr;
    QAction* fovShown_ = nullptr;
    QAction* play_ = nullptr;
    /// Describes the current frame, for the footer while the pointer is off the image.
    QString about_;
    QTimer player_;
    LatestJob* opener_;
    LatestJob* decoder_;
    bool decoding_ = false, wantsAnother_ = false;
};

} // namespace rigsight
