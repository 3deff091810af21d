#pragma once

// The bar above the panels that reports what the open file lacks, and offers remedies.

#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

#include <memory>

namespace rigsight {

struct MissingFolder;

/// Asks for missing folders, Fuel models or xacro values, and reports read errors. Hidden when there is
/// nothing to report.
class NoticeBar : public QWidget {
    Q_OBJECT
public:
    explicit NoticeBar(Workspace& workspace);
    ~NoticeBar() override;

    /// Tells the bar whether the Source panel is visible. If so, errors in typed text get no notice: that
    /// panel shows them itself, and a notice would shift it while the user types.
    void setSourceSeen(bool seen);

Q_SIGNALS:
    void argumentsWanted();
    void fileWanted(const QString& file);

private:
    struct Download;

    void rebuild();
    QLabel* addNotice(const QString& text, const QString& name, const QString& button,
                      const std::function<void()>& act);
    void addFailure();
    void addMissingFolders();
    void offerProject();
    void locate(const MissingFolder& missing);
    void fetch();
    void giveValues();

    Workspace& workspace_;
    QVBoxLayout* rows_;
    bool sourceSeen_ = false;
    QString passedProject_;
    std::shared_ptr<Download> download_; ///< Null unless a download is running.
};

} // namespace rigsight
