#pragma once

// The page that is shown when no file is open.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"

#include <QListWidget>
#include <deque>

namespace rigsight {

/// Offers the samples, the recent files, and buttons to create or open a file.
class StartPage : public QWidget {
    Q_OBJECT
public:
    explicit StartPage(const QList<QAction*>& newAndOpenActions);

Q_SIGNALS:
    void chosen(const QString& file);
    /// `file` is relative to the samples folder.
    void sampleChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void renderNextThumbnail();

    QListWidget* recent_ = withName("recent", new QListWidget);
    QWidget* noRecent_ = plainLabel("The files that you open will be listed here.", "muted");
    std::deque<std::pair<QLabel*, std::string>> thumbnailsToRender_;
    LatestJob renderer_{[](const Diagnostic&) {}};
    bool rendering_ = false;
};

} // namespace rigsight
