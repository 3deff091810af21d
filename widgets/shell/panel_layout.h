#pragma once

#include <QMainWindow>

namespace rigsight {

/// Docks around a middle. The arrangement is remembered from one run to the next.
class PanelLayout : public QMainWindow {
public:
    explicit PanelLayout(QWidget* middle);

    /// Panels of one area start as tabs, in the order in which they are added.
    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    /// Once all are added.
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
