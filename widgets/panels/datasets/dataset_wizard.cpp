#include "widgets/panels/datasets/dataset_wizard.h"

#include "core/base/text.h"
#include "core/edits/project/mesh_project.h"
#include "widgets/common/long_job.h"
#include "widgets/common/prompts.h"

#include "core/sensors/presets/presets.h"
#include "core/sensors/sensor_kind.h"
#include <QHeaderView>

namespace rigsight {
namespace {

/// Builds a page of titled rows. An untitled row spans the full width. The last row takes the remaining
/// height, unless `padded`.
QWidget* newWizardPage(const std::vector<std::pair<QString, QWidget*>>& rows, bool padded) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins({});
    grid->setColumnMinimumWidth(0, page->fontMetrics().averageCharWidth() * 16);
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (const auto& [title, control] : rows) {
        if (!title.isEmpty())
            grid->addWidget(plainLabel(title), row, 0);
        grid->addWidget(control, row++, title.isEmpty() ? 0 : 1, 1, title.isEmpty() ? 2 : 1);
    }
    grid->setRowStretch(padded ? row : row - 1, 1);
    return page;
}

} // namespace

DatasetWizard::DatasetWizard(QWidget* parent)
    : FormDialog(parent),
      up_(newChoice("up", "The axis that points up in the files",
                    {{"The format's usual axis", "auto"}, {"Z", "z"}, {"Y", "y"}})),
      scenes_(new ConfigForm(defaultDatasetConfig())),
      output_(new ConfigForm(defaultDatasetConfig())),
      surveyor_([this](const Diagnostic& problem) {
          summary_->clear();
          fault_->setText(
              qt(fs::path(problem.where.file).filename().string() + ": " + problem.message + "."));
      }) {
    setWindowTitle("New dataset");
    resize(700, 640);
    for (QWidget* page : {newMeshesPage(), newScenesPage(), newOutputPage()})
        pages_->addWidget(page);
    next_->setDefault(true);
    QHBoxLayout* buttons = rowIn(nullptr, {newButton("", "Cancel", [this] { reject(); }), back_, next_});
    buttons->insertStretch(0);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(10);
    column->addWidget(heading_);
    column->addWidget(pages_, 1);
    column->addWidget(fault_);
    column->addLayout(buttons);
    connect(back_, &QPushButton::clicked, this,
            [this] { pages_->setCurrentIndex(pages_->currentIndex() - 1); });
    connect(next_, &QPushButton::clicked, this, [this] {
        if (pages_->currentIndex() + 1 < pages_->count())
            pages_->setCurrentIndex(pages_->currentIndex() + 1);
        else
            create();
    });
    connect(pages_, &QStackedWidget::currentChanged, this, &DatasetWizard::showStep);
    for (const ConfigForm* form : {scenes_, output_})
        connect(form, &ConfigForm::changed, this, &DatasetWizard::showStep);
    showStep();
    meshes_->setFocus();
}

QWidget* DatasetWizard::newMeshesPage() {
    meshes_->box().setPlaceholderText(
        "STL, OBJ, PLY, COLLADA, glTF or FBX. Each file is a class, or each folder of files");
    for (const std::string& unit : meshUnits())
        unit_->addItem(unit == "auto" ? "Guess from the sizes" : qt(unit), qt(unit));
    recentre_->setChecked(true);
    list_->setHeaderLabels({"Class", "File", "Size"});
    list_->setRootIsDecorated(false);
    list_->header()->setSectionResizeMode(QHeaderView::Stretch);
    connect(meshes_, &FolderBox::committed, this, &DatasetWizard::survey);
    connect(unit_, &QComboBox::currentIndexChanged, this, &DatasetWizard::showMeshes);
    return newWizardPage(
        {{"Folder", meshes_}, {"Unit", unit_}, {"Up", up_}, {" ", recentre_}, {"", summary_}, {"", list_}},
        false);
}

QWidget* DatasetWizard::newScenesPage() {
    backgrounds_->box().setPlaceholderText("Photos to put behind the objects");
    textures_->box().setPlaceholderText("Photos to cover the ground with; otherwise patterns are drawn");
    scenes_->addKeys({"randomise/scatter/count", "randomise/scatter/pose", "randomise/scatter/balance",
                      "randomise/scatter/weights", "randomise/viewpoint/distance"});
    distractors_->box().setPlaceholderText("Meshes of other things, which get no labels");
    site_->box().setPlaceholderText("A few photos of the real place, to match the exposure to");
    for (const StartingPoint& start : startingPoints())
        scene_->addItem(qt(start.title), qt(start.name));
    for (const std::string& name : findConfigKey("randomise/colours/material")->choices)
        material_->addItem(qt(sentenceCase(name)), qt(name));
    for (Diagnostics unreadable; const Preset& preset : allPresets(unreadable))
        if (std::ranges::any_of(preset.imagers, [](const Preset::Imager& imager) {
                return imager.isEnabled && imager.kind->findParam("camera/imager/aperture");
            }))
            camera_->addItem(qt(preset.title), qt(preset.name));
    connect(scene_, &QComboBox::currentIndexChanged, this, [this] {
        scenes_->setDatasetConfig(defaultDatasetConfig(scene_->currentData().toString().toStdString()));
    });
    return newWizardPage(
        {{"Scene", scene_},
         {"Camera", camera_},
         {"Material", material_},
         {"", plainLabel("OBJECTS IN EACH FRAME", "group")},
         {"", scenes_},
         {"", plainLabel("OPTIONAL FOLDERS", "group")},
         {"Distractors", distractors_},
         {"Site", site_},
         {"Backgrounds", backgrounds_},
         {"Textures", textures_},
         {"", wrappedLabel("The viewpoint, the lights, the lens and the noise vary too, and other shapes lie "
                           "among the objects. The Record dialog shows the result, and has every setting.",
                           "muted")}},
        true);
}

QWidget* DatasetWizard::newOutputPage() {
    output_->addKeys({"record/formats", "record/frames", "record/splits", "record/images"});
    return newWizardPage({{"", output_},
                          {"Project", place_},
                          {"", wrappedLabel("A world with a camera and the meshes is written beside the "
                                            "project. The meshes stay where they are.",
                                            "muted")}},
                         true);
}

void DatasetWizard::survey() {
    if (meshes_->path() == surveyed_ && survey_)
        return;
    surveyed_ = meshes_->path();
    survey_ = nullptr;
    showMeshes();
    if (surveyed_.empty())
        return surveyor_.cancel();
    summary_->setText("Reading the meshes…");
    surveyor_.request(0, [this, folder = surveyed_] {
        Diagnostics problems;
        auto found = std::make_shared<const MeshSurvey>(surveyMeshes(folder, problems));
        return [this, found, problems] {
            survey_ = found;
            place_->box().setText(
                qt(meshProjectPath(found->folder, canonicalPath(found->folder / "..")).string()));
            showMeshes();
            std::vector<std::string> names;
            for (const Diagnostic& problem : problems)
                names.push_back(fs::path(problem.where.file).filename().string() + ": " + problem.message +
                                ".");
            fault_->setText(
                qt(join({names.begin(), names.begin() + std::min<ptrdiff_t>(std::ssize(names), 4)}, "\n")));
        };
    });
}

void DatasetWizard::showMeshes() {
    const std::string unit = unit_->currentData().toString().toStdString();
    list_->clear();
    summary_->setText(survey_ ? qt(survey_->summary(unit) +
                                   (unit == "auto" && !survey_->allStateUnits
                                        ? ", taking the unit to be " + survey_->likelyUnit
                                        : "") +
                                   ".")
                              : "");
    for (const SurveyedMesh& mesh : survey_ ? std::span(survey_->meshes) : std::span<const SurveyedMesh>()) {
        const Vec3 size = survey_->sizeOf(mesh, unit);
        new QTreeWidgetItem(
            list_, {qt(mesh.className), qt(mesh.file.filename().string()),
                    qt(join({lengthText(size.x()), lengthText(size.y()), lengthText(size.z())}, " × "))});
    }
    showStep();
}

void DatasetWizard::showStep() {
    const int step = pages_->currentIndex();
    heading_->setText(QStringList{"1 of 3: the meshes", "2 of 3: the scenes", "3 of 3: the dataset"}[step]);
    fault_->setText(QStringList{"", scenes_->fault(), output_->fault()}[step]);
    back_->setEnabled(step > 0);
    next_->setText(step + 1 < pages_->count() ? "Next" : "Create");
    next_->setEnabled(survey_ && fault_->text().isEmpty());
}

fs::path DatasetWizard::project() const {
    return meshProjectPath(survey_->folder, place_->path());
}

void DatasetWizard::create() {
    finishTyping();
    MeshProjectOptions options{unit_->currentData().toString().toStdString(),
                               up_->currentData().toString().toStdString(), recentre_->isChecked(),
                               backgrounds_->path(), textures_->path()};
    options.scene = scene_->currentData().toString().toStdString();
    options.camera = camera_->currentData().toString().toStdString();
    options.site = site_->path();
    options.distractors = distractors_->path();
    options.changes = changesBetween(defaultDatasetConfig(options.scene), scenes_->datasetConfig());
    std::ranges::move(changesBetween(defaultDatasetConfig(), output_->datasetConfig()),
                      std::back_inserter(options.changes));
    if (material_->currentIndex() > 0)
        options.changes.emplace_back("randomise/colours/material",
                                     material_->currentData().toString().toStdString());
    if (const auto problem = runLongJob("Writing the project", [&, file = project()] {
            notes_ = writeMeshProject(*survey_, options, file);
        }))
        fault_->setText(qt(problem->where.file + ": " + problem->message + "."));
    else
        accept();
}

} // namespace rigsight
