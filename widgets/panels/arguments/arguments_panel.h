#pragma once

#include <QScrollArea>

class QComboBox;
class QLineEdit;
class QListWidget;
class QVBoxLayout;

namespace rigsight {

class LatestJob;
struct ReadOptions;
class Workspace;

/// How the file is read: its xacro arguments, its search paths and the world around it. They are
/// remembered for the file. After a failure to open, they are that file's.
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
    QStringList shown_; ///< The file and its arguments, which the rows stand for.
    std::map<std::string, QLineEdit*> fields_;
    LatestJob* finder_;
    QWidget* hidden_ = nullptr; ///< A button for each value that brings more sensors.
    QListWidget* paths_ = nullptr;
    QComboBox* world_ = nullptr;
    QWidget* keep_ = nullptr;
};

} // namespace rigsight
