#include "widgets/shell/panel_layout.h"

#include "widgets/common/controls.h"
#include "widgets/common/preferences.h"

#include <QDockWidget>
#include <QLayout>
#include <QTabBar>
#include <QTabWidget>

namespace rigsight {
namespace {

constexpr int layoutVersion = 1;

} // namespace

PanelLayout::PanelLayout(QWidget* middle) {
    setWindowFlags(Qt::Widget);
    setCentralWidget(middle);
    setDockOptions(AllowTabbedDocks | AllowNestedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

QDockWidget* PanelLayout::addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = withName(title + " dock", new QDockWidget(title, this));
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(panel);
    docks_.emplace_back(dock, area);
    connect(dock, &QDockWidget::dockLocationChanged, this, &PanelLayout::showTitles, Qt::QueuedConnection);
    connect(dock->toggleViewAction(), &QAction::toggled, this, &PanelLayout::showTitles,
            Qt::QueuedConnection);
    const auto makeRoom = [this, dock](bool on) {
        if (on)
            makeRoomFor(dock);
    };
    if (area == Qt::BottomDockWidgetArea)
        connect(dock->toggleViewAction(), &QAction::toggled, this, makeRoom, Qt::QueuedConnection);
    return dock;
}

void PanelLayout::fillMenu(QMenu& menu) {
    auto nextKeys = [number = 0]() mutable {
        ++number;
        return QKeySequence(QString(number > 10 ? "Ctrl+Alt+%1" : "Ctrl+%1").arg(number % 10));
    };
    for (const auto& entry : docks_)
        addCommand(&menu, {"show " + entry.first->windowTitle(), entry.first->windowTitle(), {nextKeys()}},
                   [dock = entry.first] {
                       reveal(dock);
                       if (dock->widget()->focusProxy())
                           dock->widget()->setFocus();
                   });
    menu.addSeparator();
    addToggle(
        &menu,
        {"rearrange", "Re&arrange the panels", {}, "Gives each panel a title bar for dragging or closing it"},
        [this](bool on) {
            rearranging_ = on;
            showTitles();
        });
    addCommand(&menu, {"reset layout", "&Reset the layout"}, [this] {
        reset();
        QTimer::singleShot(0, this, &PanelLayout::sizeDocks);
    });
}

void PanelLayout::reveal(QDockWidget* dock) {
    dock->setProperty("revealed", true); // so that restoring the layout does not hide it again
    dock->show();
    dock->raise();
}

void PanelLayout::reset() {
    std::map<Qt::DockWidgetArea, QDockWidget*> firsts;
    for (const auto& [dock, area] : docks_) {
        addDockWidget(area, dock);
        dock->setVisible(area != Qt::BottomDockWidgetArea);
        if (const auto [first, isFirst] = firsts.emplace(area, dock); !isFirst)
            tabifyDockWidget(first->second, dock);
    }
    for (const auto& entry : firsts)
        entry.second->raise();
    showTitles();
}

void PanelLayout::sizeDocks() {
    sized_ = true;
    for (const auto& [dock, area] : docks_) {
        if (area == Qt::TopDockWidgetArea)
            resizeDocks({dock}, {height() * 46 / 100}, Qt::Vertical);
        else if (area != Qt::BottomDockWidgetArea)
            resizeDocks(
                {dock},
                {area == Qt::LeftDockWidgetArea ? std::max(215, width() / 7) : std::max(340, width() / 5)},
                Qt::Horizontal);
    }
}

/// Resizes the docks when a bottom panel opens. By default, all its height would be taken from the previews.
void PanelLayout::makeRoomFor(QDockWidget* foot) {
    if (!sized_ || dockWidgetArea(foot) != Qt::BottomDockWidgetArea ||
        centralWidget()->height() > height() / 3)
        return;
    resizeDocks({foot}, {std::max(foot->height(), height() / 4)}, Qt::Vertical);
    for (const auto& entry : docks_)
        if (dockWidgetArea(entry.first) == Qt::TopDockWidgetArea)
            resizeDocks({entry.first}, {height() * 30 / 100}, Qt::Vertical);
}

void PanelLayout::restore() {
    reset();
    restoreState(preference("layout").toByteArray(), layoutVersion);
    showTitles();
}

void PanelLayout::remember() const {
    if (sized_)
        setPreference("layout", saveState(layoutVersion));
}

void PanelLayout::showEvent(QShowEvent*) {
    if (sized_)
        return;
    // Dock sizes are restored after the first layout, because Qt keeps them only if there is room.
    QTimer::singleShot(0, this, [this] {
        sized_ = restoreState(preference("layout").toByteArray(), layoutVersion);
        if (!sized_)
            sizeDocks();
        for (const auto& entry : docks_)
            if (entry.first->property("revealed").toBool())
                reveal(entry.first);
        layout()->activate();
        for (const auto& entry : docks_)
            if (!entry.first->isHidden())
                makeRoomFor(entry.first);
        showTitles();
    });
}

/// Hides the title bars of tabbed docks. The tab already names the panel, and small screens lack room for
/// both.
void PanelLayout::showTitles() {
    for (QTabBar* tabs : findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        tabs->setDrawBase(false);
    for (const auto& entry : docks_) {
        QDockWidget* dock = entry.first;
        const bool bare =
            !rearranging_ && std::ranges::any_of(tabifiedDockWidgets(dock),
                                                 [](const QDockWidget* other) { return !other->isHidden(); });
        if (QWidget* blank = dock->titleBarWidget(); bare != (blank != nullptr) && !dock->isFloating()) {
            dock->setTitleBarWidget(bare ? new QWidget : nullptr);
            delete blank;
        }
    }
}

} // namespace rigsight
