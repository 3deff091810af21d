#pragma once

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTabWidget;

namespace rigsight {

class Workspace;

/// The selected sensor as a snippet for a target, to copy or to save.
class ExportDialog : public QDialog {
public:
    /// A sensor must be selected.
    ExportDialog(const Workspace& workspace, QWidget* parent);

    /// Writes the files that `rigsight export` would, asking before it replaces any.
    void saveInto(const QString& folder);

private:
    void refresh();
    QPlainTextEdit* addPage(const QString& title);

    const Workspace& workspace_;
    QComboBox* target_;
    QComboBox* format_;
    QTabWidget* pages_;
    QPlainTextEdit* snippet_;
    QPlainTextEdit* bridge_;
    QPlainTextEdit* systems_;
    QLabel* status_;
    QPushButton* copy_;
    QPushButton* save_;
};

} // namespace rigsight
