#pragma once

#include "core/world/recipe.h"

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
class RecipeForm;
class RecordingPlan;
class SheetView;
class Workspace;

/// Sets up a recording of the document as it is now, unsaved edits included, and runs it off the UI thread.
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
    std::vector<RecipeChange> changes() const;
    void lookIntoFolder();
    void rehearseAgain();
    void showStatus(const QString& text, bool isError = false);
    void showButtons();
    bool keepSettings();
    void start();
    std::string recordHere(const RecordingPlan& plan, const fs::path& folder, bool resume,
                           const std::stop_token& stop);
    void finish(const QString& outcome, bool failed);

    Workspace& workspace_;
    std::shared_ptr<const void> shownWorld_; ///< The form refers to it.
    /// While the form shows the settings of a recording that is to be resumed, those that it had before.
    std::optional<Recipe> setAside_;
    QString resumeNote_;
    FolderBox* folder_;
    RecipeForm* form_;
    QCheckBox* keep_;
    QSpinBox* shards_;
    QWidget* settings_;
    SheetView* sheet_;
    QProgressBar* progress_;
    QLabel* status_;
    QPushButton* look_;
    QPushButton* close_;
    QPushButton* start_;
    LatestJob* rehearsal_;
    std::jthread worker_;
};

} // namespace rigsight
