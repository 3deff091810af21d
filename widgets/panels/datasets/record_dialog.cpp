#include "widgets/panels/datasets/record_dialog.h"

#include "core/base/installation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/run_program.h"
#include "core/datasets/recording/dry_run.h"
#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"
#include "core/datasets/recording/save_paths.h"
#include "core/datasets/recording/slurm.h"
#include "core/edits/project/project_edits.h"
#include "core/model/recording/recording_purposes.h"
#include "core/resources/installed.h"
#include "widgets/common/prompts.h"

#include <QDir>
#include <QElapsedTimer>
#include <QScreen>
#include <QStyle>

namespace rigsight {
namespace {

bool hasOwnProject(const Document& document) {
    return document.world().datasetConfig && !isInstalled(document.entryFile()) &&
           !canonicalPath(document.entryFile()).string().starts_with(canonicalPath(bundledModels()).string());
}

bool isUnfinished(const fs::path& folder) {
    return isFile(Manifest::fileIn(folder)) && isFile(spoolFileIn(folder));
}

/// Returns the default output folder: a camera's `<save>` path, or else the first numbered folder that is
/// free or holds an unfinished recording.
fs::path usualFolder(const Document& document) {
    if (const fs::path own =
            savePathOf(document.world(), datasetConfigOf(document).value("record/sensors").words);
        !own.empty())
        return fs::absolute(own);
    const fs::path first = hasOwnProject(document)
                               ? fs::absolute(document.entryFile()).parent_path() / "dataset"
                               : fs::path(QDir::home().filePath("rigsight-dataset").toStdString());
    fs::path folder = first;
    for (int number = 2; isFolder(folder) && !(hasOwnProject(document) && isUnfinished(folder)); ++number)
        folder = first.string() + "-" + std::to_string(number);
    return folder;
}

/// Returns the settings that the dialog starts with. Unless the project has its own, a scene that moves is
/// recorded for one lap, as a bag of a size that a person can use.
DatasetConfig startingConfigOf(const Document& document) {
    const World& world = document.world();
    DatasetConfig datasetConfig = withLap(datasetConfigOf(document), world);
    if (world.duration() > 0 && !world.road && changesBetween(DatasetConfig(), datasetConfig).empty()) {
        for (const ConfigChange& change : recordingPurposeNamed("replay").changes)
            datasetConfig.change(change);
        datasetConfig.change({"record/seconds", formatNumber(std::min(std::ceil(world.duration()), 60.0))});
    }
    if (!datasetConfig.has("record/frames") && !datasetConfig.has("record/seconds"))
        datasetConfig.change({"record/frames", "100"});
    return datasetConfig;
}

QString problemText(const Diagnostic& problem) {
    const std::string line = problem.where.line > 0 ? ":" + std::to_string(problem.where.line) : "";
    return sentenceFrom(problem.message) +
           (problem.where.file.empty()
                ? ""
                : qt(" (" + fs::path(problem.where.file).filename().string() + line + ")"));
}

} // namespace

RecordDialog::RecordDialog(Workspace& workspace, QWidget* parent)
    : FormDialog(parent),
      workspace_(workspace),
      shownWorld_(workspace.document()->snapshot().world),
      form_(new ConfigForm(startingConfigOf(*workspace.document()))),
      shards_(newSpinBox("", 0, maxShards, 0, " shards on Slurm")),
      settings_(newSettings()),
      close_(newButton("close", "", [this] { reject(); })),
      start_(newButton("start", "", [this] { start(); })),
      dryRunJob_([this](const Diagnostic& problem) {
          size_->clear();
          showStatus(problemText(problem), true);
      }) {
    setWindowTitle("Record a dataset");
    resize(QSize(1280, 760).boundedTo(screen()->availableSize() - QSize(40, 60)));
    progress_->setTextVisible(false);
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    status_->setMinimumHeight(fontMetrics().height() * 2);
    play_->hide();
    play_->setAutoDefault(false);
    close_->setAutoDefault(false);
    start_->setDefault(true);

    auto* foot = new QHBoxLayout;
    foot->addWidget(status_, 1);
    for (QPushButton* button : {play_, close_, start_})
        foot->addWidget(button, 0, Qt::AlignBottom);
    auto* right = new QVBoxLayout;
    right->addWidget(size_);
    right->addWidget(sheet_, 1);
    right->addWidget(progress_);
    right->addLayout(foot);
    auto* row = new QHBoxLayout(this);
    row->addWidget(settings_);
    row->addLayout(right, 1);
    connect(form_, &ConfigForm::changed, this, &RecordDialog::repeatDryRun);
    connect(&folder_->box(), &QLineEdit::textChanged, this, &RecordDialog::lookIntoFolder);
    connect(shards_, &QSpinBox::valueChanged, this, &RecordDialog::lookIntoFolder);
    connect(play_, &QPushButton::clicked, this, [this] {
        reject(); // first, because keeping the settings is an edit, which shows the model
        if (!isVisible())
            Q_EMIT datasetWanted(play_->property("folder").toString());
    });
    lookIntoFolder();
    repeatDryRun();
}

QWidget* RecordDialog::newSettings() {
    const Document& document = *workspace_.document();
    folder_->box().setText(qt(usualFolder(document).string()));
    form_->addRecording(document.world());
    form_->layout()->setContentsMargins(0, 0, 8, 0);
    keep_->setChecked(hasOwnProject(document));
    keep_->setToolTip(tooltipOf("Edits the project file, or creates one if there is none"));
    shards_->setSpecialValueText("Record on this machine");
    shards_->setToolTip(tooltipOf("The number of Slurm shards; 0 records on this machine"));

    auto* settings = new QWidget;
    settings->setFixedWidth(fontMetrics().averageCharWidth() * 68);
    QVBoxLayout* column = stackIn(settings, {plainLabel("INTO THE FOLDER", "group"), folder_, shards_}, -1);
    column->addWidget(showIn(new QScrollArea, form_), 1);
    column->addWidget(keep_);
    shards_->setVisible(isOnPath("sbatch"));
    return settings;
}

std::vector<ConfigChange> RecordDialog::changes() const {
    return changesBetween(datasetConfigOf(*workspace_.document()), form_->datasetConfig());
}

void RecordDialog::lookIntoFolder() {
    const fs::path folder = folder_->path();
    const fs::path file = shards_->value() > 0 ? slurmPlanOf(folder) : Manifest::fileIn(folder);
    DatasetConfig shown = setAside_.value_or(form_->datasetConfig());
    const bool resumed = std::exchange(setAside_, std::nullopt).has_value();
    resumeNote_.clear();
    try {
        if (!folder.empty() && isFile(file) && (shards_->value() > 0 || isUnfinished(folder))) {
            const Manifest earlier(file);
            DatasetConfig own = shown;
            for (const ConfigChange& change : earlier.settings())
                own.change(change);
            setAside_ = std::exchange(shown, own);
            resumeNote_ = QString("This folder holds an unfinished recording with these settings; choose "
                                  "another for a new one. In all: ");
        }
    } catch (const Failure&) {
        setAside_.reset(); // the error is reported when recording into the folder starts
    }
    if (resumed || setAside_)
        form_->setDatasetConfig(shown);
    showButtons();
}

void RecordDialog::repeatDryRun() {
    showButtons();
    size_->setText(form_->fault().isEmpty() ? "Estimating the size…" : "");
    sheet_->setStale();
    showStatus(form_->fault().isEmpty() ? "Trying a few frames…" : form_->fault(), !form_->fault().isEmpty());
    if (!form_->fault().isEmpty())
        return dryRunJob_.cancel();
    dryRunJob_.request(100, [this, document = *workspace_.document(), wanted = changes()] {
        Diagnostics problems;
        const DryRun dryRunResult = runDryRun(
            RecordingPlan(document, wanted, problems, RecordingPlan::Use::Preview), 12, 4, problems);
        QString text = qt(dryRunResult.text() + ".");
        for (const Diagnostic& problem : problems)
            text += " " + sentenceFrom(problem.message);
        return [this, dryRunResult, text] {
            sheet_->setSheet(dryRunResult.sheet.get());
            size_->setText(qt("About " + sizeText(dryRunResult.bytes) + "; it takes " +
                              durationText(dryRunResult.seconds)));
            showStatus(resumeNote_ + text);
        };
    });
}

void RecordDialog::showStatus(const QString& text, bool isError) {
    status_->setText(text);
    status_->setProperty("role", isError ? "error" : "");
    status_->style()->polish(status_);
}

void RecordDialog::showButtons() {
    const bool running = worker_.joinable();
    settings_->setEnabled(!running);
    form_->setEnabled(!setAside_);
    keep_->setEnabled(!setAside_);
    close_->setText(running ? "Stop" : "Close");
    start_->setEnabled(!running && form_->fault().isEmpty() && !folder_->path().empty());
    const QString begins = shards_->value() > 0 ? "Submit" : "Record";
    start_->setText(setAside_ && !running ? "Resume" : begins);
}

bool RecordDialog::keepSettings() {
    const auto refusal = keep_->isChecked() && !setAside_ && !changes().empty()
                             ? editOrAsk(this, workspace_,
                                         [wanted = changes()](const Document& document, EditConsent) {
                                             return changeDatasetConfig(document, wanted);
                                         })
                             : std::nullopt;
    if (refusal)
        showStatus(problemText(*refusal), true);
    return !refusal;
}

void RecordDialog::start() {
    finishTyping();
    if (!form_->fault().isEmpty() || !keepSettings())
        return;
    dryRunJob_.cancel();
    play_->hide();
    showStatus("Reading the inputs…");
    progress_->setRange(0, 0);
    worker_ =
        std::jthread([this, document = *workspace_.document(),
                      request = SlurmRequest{folder_->path(), static_cast<uint64_t>(shards_->value()),
                                             setAside_.has_value(), changes()}](const std::stop_token& stop) {
            QString outcome;
            bool failed = false;
            try {
                Diagnostics seenAlready;
                const RecordingPlan plan(document, request.changes, seenAlready);
                outcome = qt(request.shards > 0 ? submitToSlurm(plan, request)
                                                : recordHere(plan, request.folder, request.resume, stop));
            } catch (const std::exception& error) {
                outcome = problemText(diagnosticOf(error));
                failed = true;
            }
            QMetaObject::invokeMethod(this, [this, outcome, failed] { finish(outcome, failed); });
        });
    showButtons();
}

std::string RecordDialog::recordHere(const RecordingPlan& plan, const fs::path& folder, bool resume,
                                     const std::stop_token& stop) {
    QElapsedTimer sinceShown;
    Diagnostics problems;
    const RecordingState last = record(
        plan, {folder, resume},
        [&](const RecordingState& state) {
            if (!sinceShown.isValid() || sinceShown.hasExpired(50) || state.assembling) {
                sinceShown.start();
                QMetaObject::invokeMethod(this, [this, state] {
                    progress_->setRange(0, static_cast<int>(state.total));
                    progress_->setValue(static_cast<int>(state.done));
                    showStatus(qt(state.text()));
                });
            }
            return !stop.stop_requested();
        },
        problems);
    if (last.done == last.total)
        linkSavePaths(plan, folder, problems);
    std::string outcome = (last.done == last.total ? "Recorded " : "Stopped with ") +
                          counted(last.done, "frame") + " in " + folder.string();
    return problems.empty() ? outcome : outcome + ". " + sentenceFrom(problems[0].message).toStdString();
}

void RecordDialog::finish(const QString& outcome, bool failed) {
    worker_.join();
    if (progress_->maximum() == 0)
        progress_->setRange(0, 1);
    lookIntoFolder();
    dryRunJob_.cancel();
    sheet_->setStale(false);
    showStatus(outcome, failed);
    play_->setProperty("folder", qt(folder_->path().string()));
    play_->setVisible(!failed && shards_->value() == 0);
    showButtons();
}

void RecordDialog::reject() {
    if (worker_.joinable()) {
        worker_.request_stop();
        return;
    }
    finishTyping();
    // Closing an untouched dialog must not edit the project, even though the form has filled in a default
    // length.
    if (changesBetween(startingConfigOf(*workspace_.document()), form_->datasetConfig()).empty() ||
        keepSettings())
        QDialog::reject();
}

} // namespace rigsight
