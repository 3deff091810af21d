#pragma once

#include <QDialog>

#include <memory>
#include <thread>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace rigsight {

class Document;
struct RecordingPlan;

/// Records a dataset of the document as it is now, unsaved edits included, off the UI thread.
class RecordDialog : public QDialog {
public:
    RecordDialog(const Document& document, QWidget* parent);

    /// While recording, this cancels the recording and leaves the dialog open.
    void reject() override;

private:
    QWidget* makeSettings();
    RecordingPlan plan() const;
    void start();
    void finish(const QString& outcome);

    const Document& document_;
    QLineEdit* folder_;
    QSpinBox* frames_;
    QSpinBox* seed_;
    QComboBox* format_;
    QListWidget* sensors_;
    QWidget* settings_;
    QProgressBar* progress_;
    QLabel* status_;
    QPushButton* start_;
    QPushButton* close_;
    std::jthread worker_;
};

} // namespace rigsight
