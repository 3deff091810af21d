#pragma once

// The wizard that creates a dataset project from a folder of meshes.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/datasets/config_form.h"
#include "widgets/panels/datasets/folder_box.h"

#include <QCheckBox>
#include <QStackedWidget>
#include <QTreeWidget>

namespace rigsight {

struct MeshSurvey;

/// A dialog of three steps. It is accepted once the project file has been written.
class DatasetWizard : public FormDialog {
public:
    explicit DatasetWizard(QWidget* parent);

    fs::path project() const;
    /// What there was to say about the distractors, once the project is written.
    const Diagnostics& notes() const { return notes_; }

private:
    QWidget* newMeshesPage();
    QWidget* newScenesPage();
    QWidget* newOutputPage();
    void survey();
    void showMeshes();
    void showStep();
    void create();

    FolderBox* meshes_ = new FolderBox("meshes", "Choose a folder of meshes");
    QComboBox* unit_ = newChoice("unit", "The unit of length in the mesh files");
    QComboBox* up_;
    QCheckBox* recentre_ = new QCheckBox("Put each mesh's origin at the centre of its bounding box");
    QTreeWidget* list_ = withName("mesh list", new QTreeWidget);
    QLabel* summary_ = wrappedLabel("", "muted");
    FolderBox* backgrounds_ = new FolderBox("backgrounds", "Choose a folder of photos");
    FolderBox* textures_ = new FolderBox("textures", "Choose a folder of photos");
    FolderBox* distractors_ = new FolderBox("distractors", "Choose a folder of meshes");
    FolderBox* site_ = new FolderBox("site", "Choose a folder of photos");
    QComboBox* scene_ = newChoice("scene", "The kind of scene that the settings start from");
    QComboBox* camera_ = newChoice("camera preset", "The device whose resolution and field of view to use",
                                   {{"Any, at 640 × 480", ""}});
    QComboBox* material_ = newChoice("material", "What the objects are made of",
                                     {{"Their own, or mixed if they are plain", ""}});
    ConfigForm* scenes_;
    ConfigForm* output_;
    FolderBox* place_ = new FolderBox("project", "Choose the project's folder");
    QLabel* heading_ = plainLabel("", "title");
    QStackedWidget* pages_ = new QStackedWidget;
    QLabel* fault_ = withName("fault", wrappedLabel("", "error"));
    QPushButton* back_ = new QPushButton("Back");
    QPushButton* next_ = withName("next", new QPushButton);
    LatestJob surveyor_;
    fs::path surveyed_;
    Diagnostics notes_;
    std::shared_ptr<const MeshSurvey> survey_;
};

} // namespace rigsight
