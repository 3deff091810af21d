#include "widgets/shell/file_actions.h"

#include "core/api/samples.h"
#include "core/base/installation.h"
#include "core/datasets/readers/playback.h"
#include "core/document/pending_text.h"
#include "core/edits/draft/file_copies.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/paste_edits.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "widgets/common/long_job.h"
#include "widgets/common/preferences.h"
#include "widgets/common/prompts.h"

#include "core/edits/sensors/calibration_edits.h"
#include "core/optics/calibration_files.h"
#include "widgets/panels/source/diff_dialog.h"
#include "widgets/panels/targets/migrate_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QInputDialog>
#include <QStandardPaths>

namespace rigsight {
namespace {

/// Clears the macro, which applies only to the file that it was given with.

// These two functions ask for a file and work on the selected sensor.
void importCalibration(QWidget* parent, Workspace& workspace) try {
    const std::string file =
        QFileDialog::getOpenFileName(parent, "Import a calibration", "",
                                     "ROS, OpenCV, Kalibr, Ouster and Velodyne calibrations (*.yaml *.yml "
                                     "*.xml *.json);;All files (*)")
            .toStdString();
    if (file.empty())
        return;
    QStringList cameras;
    for (const std::string& name : cameraChoicesFor(*workspace.selectedSensor(), file))
        cameras << qt(name);
    bool chosen = true;
    const QString camera = cameras.size() < 2 ? ""
                                              : QInputDialog::getItem(parent, "Which camera?", "Camera",
                                                                      cameras, 0, false, &chosen);
    if (!chosen)
        return;
    const std::string id = workspace.selectedSensor()->id;

    editOrShowError(parent, workspace, [&](const Document& document, EditConsent consent) {
        return applyCalibrationFile(document, *document.world().findSensor(id), file, camera.toStdString(),
                                    consent);
    });
} catch (const Failure& failure) {
    tell(parent, failure.diagnostic());
}

void exportCalibration(QWidget* parent, const Workspace& workspace) try {
    const QStringList filters{"ROS camera YAML (*.yaml)", "OpenCV YAML (*.yaml)",
                              "Kalibr camchain (*.yaml)"}; // in the order of `calibrationFormats`
    const Sensor& sensor = *workspace.selectedSensor();
    QString filter = filters.front();
    const fs::path file = QFileDialog::getSaveFileName(parent, "Save the calibration",
                                                       qt(sensor.name) + ".yaml", filters.join(";;"), &filter)
                              .toStdString();
    if (file.empty())
        return;
    std::vector<FileContent> files =
        calibrationFilesOf(workspace.world(), sensor, calibrationFormats().at(filters.indexOf(filter)));
    for (FileContent& each : files) // a multicamera's other cameras get files beside the chosen one
        each.path = &each == &files.front()
                        ? file
                        : file.parent_path() / (file.stem().string() + "_" + each.path.string());
    writeOrAsk(parent, "file-exists", [&](bool overwrite) -> std::optional<Diagnostic> {
        for (const FileContent& each : std::span(files).subspan(1))
            if (!overwrite && isFile(each.path))
                return Diagnostic{.code = "file-exists", .where = {each.path}, .message = "the file exists"};
        replaceFiles(files);
        return std::nullopt;
    });
} catch (const Failure& failure) {
    tell(parent, failure.diagnostic());
}

} // namespace

FileActions::FileActions(Workspace& workspace, const ReadOptions& options, QMenu& menu)
    : QObject(&menu),
      workspace_(workspace),
      window_(menu.parentWidget()->window()),
      options_(std::make_shared<const ReadOptions>(options)) {
    addBeginnings(menu);
    menu.addSeparator();
    save_ = addCommand(&menu, {"save", "&Save", {QKeySequence::Save}},
                       [this] { saveOrAsk(window_, workspace_, reviewsBeforeSaving()); });
    saveAs_ =
        addCommand(&menu, {"save as", "Save &as…", {Qt::CTRL | Qt::SHIFT | Qt::Key_S}}, [this] { saveAs(); });
    QAction* review =
        addToggle(&menu, {"review saves", "Show the changes &before saving"}, &setReviewsBeforeSaving);
    connect(&menu, &QMenu::aboutToShow, review, [review] { review->setChecked(reviewsBeforeSaving()); });
    place_ = addCommand(&menu, {"place in world", "&Place the model in a world…"},
                        [this] { Q_EMIT worldWanted(); });
    menu.addSeparator();
    addOutputs(menu);
    menu.addSeparator();
    addCommand(&menu, {"quit", "&Quit", {Qt::CTRL | Qt::Key_Q}}, [this] { window_->close(); });
    for (const auto signal : {&Workspace::changed, &Workspace::selectionChanged})
        connect(&workspace, signal, this, &FileActions::refresh);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, &FileActions::refresh);
    refresh();
}

ReadOptions FileActions::optionsForNextFile() const {
    ReadOptions options = *options_;
    options.macro.clear();
    // The command line's world was for the first file. It would replace the world of a later project.
    if (workspace_.document()) {
        options.surroundings = ReadOptions::Surroundings::Stage;
        options.worldFile.clear();
    }
    return options;
}

void FileActions::addBeginnings(QMenu& menu) {
    newModel_ = addCommand(&menu, {"new", "&New model…", {QKeySequence::New}, "One link with a camera"},
                           [this] { create("model"); });
    newWorld_ = addCommand(
        &menu, {"new world", "New &world…", {Qt::CTRL | Qt::SHIFT | Qt::Key_N}, "Ground and a sun", "stage"},
        [this] { create("world"); });
    newRoad_ = addCommand(&menu, {"new road", "New roa&d…", {}, "A road file of one straight", "road"},
                          [this] { create("road"); });
    addCommand(&menu, {"new from clipboard", "New from the &clipboard…"}, [this] { newFromClipboard(); });
    menu.addSeparator();
    open_ = addCommand(&menu, {"open", "&Open…", {QKeySequence::Open}}, [this] {
        open(QFileDialog::getOpenFileName(window_, "Open a model or a world", qt(folder()),
                                          "Models, worlds and projects (*.sdf *.world *.urdf *.xacro *.xml "
                                          "*.model *.rigsight.yaml *.road.yaml);;All files (*)"));
    });
    QMenu* recent = menu.addMenu("Open &recent");
    connect(&menu, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& file : recentFiles())
            recent->addAction(QString(file).replace("&", "&&"), this, [this, file] { open(file); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* samples = menu.addMenu("Open a sa&mple");
    for (const Sample& sample : bundledSamples())
        samples->addAction(qt(sample.title), this,
                           [this, file = qt(sample.file.string())] { openSample(file); });
}

void FileActions::addOutputs(QMenu& menu) {
    export_ = addCommand(&menu,
                         {"export",
                          "&Export",
                          {Qt::CTRL | Qt::Key_E},
                          "Export snippets or the whole model, for Gazebo and ROS"},
                         [this] { Q_EMIT exportWanted(); });
    migrate_ = addCommand(&menu,
                          {"migrate",
                           "&Migrate…",
                           {Qt::CTRL | Qt::Key_M},
                           "Rewrites sensors and plugins for another generation of Gazebo and ROS"},
                          [this] {
                              finishTyping();
                              Q_EMIT workspace_.aboutToUseText();
                              openDialog(new MigrateDialog(workspace_, window_));
                          });
    calibration_ = {addCommand(&menu, {"import calibration", "&Import a calibration…"},
                               [this] { importCalibration(window_, workspace_); }),
                    addCommand(&menu, {"export calibration", "Export the ca&libration…"},
                               [this] { exportCalibration(window_, workspace_); })};
}

void FileActions::refresh() {
    const bool ready = workspace_.document() && !workspace_.isOpening();
    const World& world = workspace_.world();
    for (QAction* action : {save_, saveAs_, export_, migrate_})
        action->setEnabled(ready);
    place_->setEnabled(ready && !world.models.empty() &&
                       (!world.declared || !optionsInForce(*workspace_.document()).worldFile.empty()));
    const Sensor* sensor = ready ? workspace_.selectedSensor() : nullptr;
    calibration_.front()->setEnabled(sensor && takesCalibration(*sensor));
    calibration_.back()->setEnabled(sensor && hasLens(kindOf(*sensor)));
}

std::string FileActions::folder() const {
    return workspace_.document() ? workspace_.document()->file().parent_path() : "";
}

void FileActions::open(const QString& file) {
    if (looksLikeDataset(file.toStdString()))
        Q_EMIT datasetWanted(file);
    else if (!file.isEmpty() && mayLeaveDocument(window_, workspace_))
        workspace_.open(file.toStdString(), optionsForNextFile());
}

void FileActions::openSample(const QString& file) {
    if (!mayLeaveDocument(window_, workspace_))
        return;
    const fs::path folder =
        QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation).toStdString() +
        "/Rigsight samples";
    // If the samples cannot be copied, the bundled one is opened instead.
    const bool copied = !runLongJob("Copying the samples", [&] { copySamples(folder); });
    workspace_.open((copied ? folder : bundledModels()) / file.toStdString(), optionsForNextFile());
    if (copied)
        connect(
            &workspace_.opener(), &DocumentLoader::stateChanged, this,
            [this, folder] {
                Q_EMIT workspace_.statusMessage("This is your own copy, in " + qt(folder.string()));
            },
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void FileActions::create(const std::string& kind) {
    if (!mayLeaveDocument(window_, workspace_))
        return;
    if (const fs::path file = createFromTemplate(window_, kind, folder(), workspace_.target()); !file.empty())
        workspace_.open(file, optionsForNextFile());
}

void FileActions::newFromClipboard() try {
    const std::string text = QApplication::clipboard()->text().toStdString();
    readPasted("The clipboard", text, {}); // throws for invalid XML before the user is asked for a name
    const QString file = chooseFileToWrite(window_, "Keep the clipboard's XML as", "fragment.xml", "");
    if (file.isEmpty() || !mayLeaveDocument(window_, workspace_))
        return;
    replaceFiles({{file.toStdString(), text}});
    workspace_.open(file.toStdString(), optionsForNextFile());
} catch (const Failure& failure) {
    tell(window_, failure.diagnostic());
}

void FileActions::saveAs() {
    finishTyping();
    Q_EMIT workspace_.aboutToUseText();
    if (auto fault = workspace_.typing().fault()) {
        fault->message += "; mend or undo that before saving under another name";
        return tell(window_, *fault);
    }
    const Document original = *workspace_.document();
    const fs::path own = original.sources().file(original.mainFile()).path();
    const fs::path file = chooseFileToWrite(window_, "Save as", qt(own.string()), "").toStdString();
    if (file.empty())
        return;
    if (canonicalPath(file) != canonicalPath(own)) {
        std::optional<Document> copy;
        if (!runOrShowError(window_, "Copying", [&] { copy = copyOfDocument(original, file); }))
            return;
        rememberOptions(copy->file(), copy->options());
        workspace_.open(std::move(*copy));
    }
    // Edits to included files are saved in the original files, which may surprise the user, so the diff is
    // shown.
    saveOrAsk(window_, workspace_, workspace_.texts().modifiedFiles().size() > 1 && reviewsBeforeSaving());
}

} // namespace rigsight
