#pragma once

#include <QToolBar>

namespace rigsight {

/// Where it is short of room, its buttons give up their text from the left, so that nothing is hidden.
class FittingToolBar : public QToolBar {
public:
    FittingToolBar();

protected:
    void resizeEvent(QResizeEvent* event) override;
};

} // namespace rigsight
