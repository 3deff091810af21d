#pragma once

// The actions of the File menu.

#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

#include <memory>

namespace rigsight {

/// Fills the File menu: creating, opening, saving and exporting files.
class FileActions : public QObject {
    Q_OBJECT
public:
    /// Files are opened with the search paths and the world of `options`.
    FileActions(Workspace& workspace, const ReadOptions& options, QMenu& menu);

    /// Opens `file`, after offering to save unsaved edits. For a dataset, emits `datasetWanted` instead.
    void open(const QString& file);
    /// Opens the user's own copy of a sample, making it on first use. `file` is relative to the samples
    /// folder.
    void openSample(const QString& file);
    QList<QAction*> newAndOpenActions() const { return {open_, newModel_, newWorld_, newRoad_}; }
    QAction* newRoad() const { return newRoad_; }
    QList<QAction*> openAndSave() const { return {open_, save_}; }
    QList<QAction*> outputs() const { return {export_, migrate_}; }

Q_SIGNALS:
    void worldWanted();
    void exportWanted();
    void datasetWanted(const QString& path);

private:
    ReadOptions optionsForNextFile() const;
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
