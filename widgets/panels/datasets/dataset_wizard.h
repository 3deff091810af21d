#pragma once

// The wizard that creates a dataset project from a folder of meshes.

#include "core/base/files/files.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;
class QTreeWidget;

namespace rigsight {

class FolderBox;
class LatestJob;
struct MeshSurvey;
class ConfigForm;

/// A dialog of three steps. It is accepted once the project file has been written.
class DatasetWizard : public QDialog {
public:
    explicit DatasetWizard(QWidget* parent);

    fs::path project() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* newMeshesPage();
    QWidget* newScenesPage();
    QWidget* newOutputPage();
    void survey();
    void showMeshes();
    void showStep();
    void create();

    FolderBox* meshes_;
    QComboBox* unit_;
    QComboBox* up_;
    QCheckBox* recentre_;
    QTreeWidget* list_;
    QLabel* summary_;
    FolderBox* backgrounds_;
    FolderBox* textures_;
    ConfigForm* scenes_;
    ConfigForm* output_;
    FolderBox* place_;
    QLabel* heading_;
    QStackedWidget* pages_;
    QLabel* fault_;
    QPushButton* back_;
    QPushButton* next_;
    LatestJob* surveyor_;
    fs::path surveyed_;
    std::shared_ptr<const MeshSurvey> survey_;
};

} // namespace rigsight
