#pragma once

#include <QWidget>

#include <memory>

class QLabel;
class QVBoxLayout;

namespace rigsight {

struct MissingFolder;
class Workspace;

/// Asks for what the open file lacks: a folder, models from Fuel, or values. Hidden when nothing is lacking.
class NoticeBar : public QWidget {
    Q_OBJECT
public:
    explicit NoticeBar(Workspace& workspace);
    ~NoticeBar() override;

    /// The source says itself what fault it has, and a notice would move it under the typist.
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
    std::shared_ptr<Download> download_; ///< Null unless one is running.
};

} // namespace rigsight
