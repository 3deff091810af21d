#include "widgets/shell/fitting_tool_bar.h"

#include <QLayout>
#include <QToolButton>

namespace rigsight {

FittingToolBar::FittingToolBar() {
    setObjectName("main toolbar");
    setMovable(false);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({18, 18});
}

void FittingToolBar::resizeEvent(QResizeEvent* event) {
    QList<QToolButton*> buttons;
    for (QAction* action : actions())
        if (auto* button = qobject_cast<QToolButton*>(widgetForAction(action)))
            buttons << button;
    for (QToolButton* button : buttons)
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (qsizetype i = 0; i < buttons.size(); ++i) {
        layout()->invalidate();
        // Buttons change in pairs, so that Open and Save, or Undo and Redo, look alike.
        if (i % 2 == 0 && sizeHint().width() <= width())
            break;
        buttons[i]->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
    QToolBar::resizeEvent(event);
}

} // namespace rigsight
