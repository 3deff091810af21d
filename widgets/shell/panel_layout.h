#pragma once

// The arrangement of the main window's docked panels.

#include <QMainWindow>

namespace rigsight {

/// Arranges docks around a central widget. The arrangement is saved between runs.
class PanelLayout : public QMainWindow {
public:
    explicit PanelLayout(QWidget* middle);

    /// Adds a dock. Panels in the same area start as tabs, in the order in which they are added.
    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    /// Fills the View menu. Call this after all panels have been added.
    void fillMenu(QMenu& menu);
    void restore();
    void remember() const;
    static void reveal(QDockWidget* dock);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void reset();
    void sizeDocks();
    void makeRoomFor(QDockWidget* foot);
    void showTitles();

    std::vector<std::pair<QDockWidget*, Qt::DockWidgetArea>> docks_;
    bool rearranging_ = false;
    bool sized_ = false;
};

} // namespace rigsight
