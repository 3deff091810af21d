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

Q_SIGNALS:
    void argumentsWanted();

private:
    struct Download;

    void rebuild();
    QLabel* addNotice(const QString& text, const QString& name, const QString& button,
                      const std::function<void()>& act);
    void addFailure();
    void locate(const MissingFolder& missing);
    void fetch();
    void giveValues();

    Workspace& workspace_;
    QVBoxLayout* rows_;
    std::shared_ptr<Download> download_; ///< Null unless one is running.
};

} // namespace rigsight
