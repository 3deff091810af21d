#pragma once

#include <QObject>

#include <memory>

class QAction;
class QMenu;

namespace rigsight {

struct ReadOptions;
class Workspace;

/// Fills the File menu: making, opening, saving and exporting.
class FileActions : public QObject {
    Q_OBJECT
public:
    /// Files are opened with the search paths and the world of `options`.
    FileActions(Workspace& workspace, const ReadOptions& options, QMenu& menu);

    /// After asking about unsaved edits. A dataset is passed on instead.
    void open(const QString& file);
    /// The user's own copy, which is made the first time. `file` is measured from the folder of samples.
    void openSample(const QString& file);
    QList<QAction*> beginnings() const { return {open_, newModel_, newWorld_, newRoad_}; }
    QAction* newRoad() const { return newRoad_; }
    QList<QAction*> openAndSave() const { return {open_, save_}; }
    QList<QAction*> outputs() const { return {export_, migrate_}; }

Q_SIGNALS:
    void worldWanted();
    void exportWanted();
    void datasetWanted(const QString& path);

private:
    void addBeginnings(QMenu& menu);
    void addOutputs(QMenu& menu);
    std::string folder() const;
    void create(const std::string& kind);
    void newFromClipboard();
    void saveAs();
    void refresh();

    Workspace& workspace_;
    QWidget* window_;
    std::shared_ptr<const ReadOptions> options_;
    QAction* open_ = nullptr;
    QAction* newModel_ = nullptr;
    QAction* newWorld_ = nullptr;
    QAction* newRoad_ = nullptr;
    QAction* save_ = nullptr;
    QAction* saveAs_ = nullptr;
    QAction* place_ = nullptr;
    QAction* export_ = nullptr;
    QAction* migrate_ = nullptr;
    QList<QAction*> calibration_;
};

} // namespace rigsight
