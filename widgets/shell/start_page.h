#pragma once

#include <QWidget>

#include <deque>

class QLabel;
class QListWidget;

namespace rigsight {

/// Samples, recent files and the ways to begin.
class StartPage : public QWidget {
    Q_OBJECT
public:
    explicit StartPage(const QList<QAction*>& beginnings);

Q_SIGNALS:
    void chosen(const QString& file);
    /// `file` is measured from the folder of samples.
    void sampleChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void renderNextThumbnail();

    QListWidget* recent_;
    QWidget* noRecent_;
    std::deque<std::pair<QLabel*, std::string>> thumbnailsToRender_;
    bool rendering_ = false;
};

} // namespace rigsight
