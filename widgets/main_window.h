#pragma once

#include <QMainWindow>

#include <memory>

namespace rigsight {

struct ReadOptions;
class Workspace;

/// Arranges the panels and connects the actions.
class MainWindow : public QMainWindow {
public:
    /// Files opened later are read with the same search paths and world.
    MainWindow(Workspace& workspace, const ReadOptions& options);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addActions();
    void addPanels();
    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void open(const QString& file);
    void chooseFile();
    void showState();

    Workspace& workspace_;
    std::shared_ptr<const ReadOptions> options_;
    QWidget* inspector_ = nullptr;
    QMenu* viewMenu_ = nullptr;
    QAction* save_ = nullptr;
    QAction* undo_ = nullptr;
    QAction* redo_ = nullptr;
    QAction* export_ = nullptr;
    QAction* record_ = nullptr;
};

} // namespace rigsight
