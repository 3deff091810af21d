#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace rigsight {

class Workspace;

/// Fills the Dataset menu: making a project of meshes, recording, merging and opening.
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
    std::string recordsWhenOpen_; ///< The project that the wizard has just made.
};

} // namespace rigsight
