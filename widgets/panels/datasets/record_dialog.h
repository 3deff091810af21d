#pragma once

// The dialog that configures and records a dataset.

#include "core/model/recording/dataset_config.h"
#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/panels/datasets/config_form.h"
#include "widgets/panels/datasets/folder_box.h"
#include "widgets/panels/datasets/scaled_image_view.h"
#include "widgets/session/workspace.h"

#include <QCheckBox>
#include <QProgressBar>
#include <thread>

namespace rigsight {

class RecordingPlan;

/// Records the document as it is now, including unsaved edits, off the UI thread.
class RecordDialog : public FormDialog {
    Q_OBJECT
public:
    RecordDialog(Workspace& workspace, QWidget* parent);

    /// While recording, this stops the recording and leaves the dialog open.
    void reject() override;

Q_SIGNALS:
    void datasetWanted(const QString& folder);

private:
    QWidget* newSettings();
    std::vector<ConfigChange> changes() const;
    void lookIntoFolder();
    void repeatDryRun();
    void showStatus(const QString& text, bool isError = false);
    void showButtons();
    bool keepSettings();
    void start();
    std::string recordHere(const RecordingPlan& plan, const fs::path& folder, bool resume,
                           const std::stop_token& stop);
    void finish(const QString& outcome, bool failed);

    Workspace& workspace_;
    std::shared_ptr<const void> shownWorld_; ///< Keeps alive the world that the form refers to.
    /// The user's own settings, saved while the form shows those of a recording that is to be resumed.
    std::optional<DatasetConfig> setAside_;
    QString resumeNote_;
    FolderBox* folder_ = new FolderBox("folder", "Record into an empty folder");
    ConfigForm* form_;
    QCheckBox* keep_ = withName("keep", new QCheckBox("Keep these settings in the project"));
    QSpinBox* shards_;
    QWidget* settings_;
    ScaledImageView* sheet_ = withName("sheet", new ScaledImageView);
    QLabel* size_ = withName("recording size", plainLabel("", "title"));
    QProgressBar* progress_ = withName("progress", new QProgressBar);
    QLabel* status_ = withName("status", wrappedLabel(""));
    QPushButton* play_ = withName("look", new QPushButton("Play"));
    QPushButton* close_;
    QPushButton* start_;
    LatestJob dryRunJob_;
    std::jthread worker_;
};

} // namespace rigsight
