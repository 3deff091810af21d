#pragma once

// The dialog that configures and records a dataset.

#include "core/model/dataset_config.h"

#include <QDialog>

#include <thread>

class QCheckBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace rigsight {

class FolderBox;
class LatestJob;
class ConfigForm;
class RecordingPlan;
class ScaledImageView;
class Workspace;

/// Records the document as it is now, including unsaved edits, off the UI thread.
class RecordDialog : public QDialog {
    Q_OBJECT
public:
    RecordDialog(Workspace& workspace, QWidget* parent);

    /// While recording, this stops the recording and leaves the dialog open.
    void reject() override;

Q_SIGNALS:
    void datasetWanted(const QString& folder);

protected:
    void keyPressEvent(QKeyEvent* event) override;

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
    FolderBox* folder_;
    ConfigForm* form_;
    QCheckBox* keep_;
    QSpinBox* shards_;
    QWidget* settings_;
    ScaledImageView* sheet_;
    QProgressBar* progress_;
    QLabel* status_;
    QPushButton* play_;
    QPushButton* close_;
    QPushButton* start_;
    LatestJob* dryRunJob_;
    std::jthread worker_;
};

} // namespace rigsight
