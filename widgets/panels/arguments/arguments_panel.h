#pragma once

// The Arguments panel, which sets how a file is read.

#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/session/workspace.h"

#include <QListWidget>

namespace rigsight {

/// Edits the xacro arguments, search paths and surrounding world, which are remembered for each file. After a
/// file fails to open, the panel shows that file's options.
class ArgumentsPanel : public QScrollArea {
public:
    explicit ArgumentsPanel(Workspace& workspace);

    /// Asks for a world to put the model in.
    void chooseWorld();

private:
    void refresh();
    void addArguments(QVBoxLayout& page, const QStringList& names);
    void offerHiddenSensors();
    void addPaths(QVBoxLayout& page);
    void addWorld(QVBoxLayout& page);
    void change(const std::function<void(ReadOptions&)>& alter);

    Workspace& workspace_;
    QStringList shown_; ///< The argument names and the file that the current rows were built for.
    std::map<std::string, QLineEdit*> fields_;
    LatestJob finder_{[](const Diagnostic&) {}};
    /// Holds a button for each argument value that enables more sensors.
    QWidget* hidden_ = nullptr;
    QListWidget* paths_ = nullptr;
    QComboBox* world_ = nullptr;
    QWidget* keep_ = nullptr;
};

} // namespace rigsight
