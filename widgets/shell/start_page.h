#pragma once

#include <QWidget>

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
    QListWidget* recent_;
    QWidget* noRecent_;
    std::vector<std::function<void()>> thumbnailJobs_; ///< Left until the page is first seen.
};

} // namespace rigsight
