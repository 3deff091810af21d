#pragma once

// The actions of the Dataset menu.

#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

namespace rigsight {

/// Fills the Dataset menu: creating a project from meshes, recording, merging shards and opening datasets.
class DatasetActions : public QObject {
    Q_OBJECT
public:
    DatasetActions(Workspace& workspace, QMenu& menu);

    QAction* newDataset() const { return new_; }
    QAction* record() const { return record_; }
    QList<QAction*> openers() const { return openers_; }

Q_SIGNALS:
    void datasetWanted(const QString& path);

private:
    void runWizard();
    void showRecordDialog();
    void merge();
    void offer(const QString& path);

    Workspace& workspace_;
    QWidget* window_;
    QAction* new_;
    QAction* record_;
    QList<QAction*> openers_;
    /// The project that the wizard has just written. The Record dialog appears once it is open.
    std::string recordsWhenOpen_;
};

} // namespace rigsight
