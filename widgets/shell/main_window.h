#pragma once

// Rigsight's main window.

#include <QMainWindow>

class QStackedWidget;

namespace rigsight {

class DatasetActions;
class DatasetPanel;
class EditActions;
class FileActions;
class AnalysisActions;
class ManualWindow;
class NoticeBar;
class PanelLayout;
class Publishing;
struct ReadOptions;
class Workspace;

/// Arranges the panels and connects the actions.
class MainWindow : public QMainWindow {
public:
    /// Files opened later are read with the same search paths and world.
    MainWindow(Workspace& workspace, const ReadOptions& options);
    ~MainWindow() override;

    void openDataset(const QString& path);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void takeFirstSize();
    void addToolbar();
    void addPanels(NoticeBar& notices, const AnalysisActions& tools);
    void addViewMenu();
    void addHelpMenu();
    void showState();

    Workspace& workspace_;
    FileActions* files_;
    EditActions* edits_;
    QStackedWidget* pages_;
    DatasetActions* datasets_ = nullptr;
    Publishing* publishing_ = nullptr;
    DatasetPanel* dataset_ = nullptr; ///< Null until first needed.
    bool playsDataset_ = false;
    PanelLayout* panels_ = nullptr;
    QToolBar* toolbar_ = nullptr;
    QAction* showManual_ = nullptr;
    std::unique_ptr<ManualWindow> manual_; ///< Null until first needed.
};

} // namespace rigsight
