#pragma once

// The main toolbar, which adapts to narrow windows.

#include <QToolBar>

namespace rigsight {

/// When space is short, buttons become icon-only, starting from the left, so that none is hidden.
class FittingToolBar : public QToolBar {
public:
    FittingToolBar();

protected:
    void resizeEvent(QResizeEvent* event) override;
};

} // namespace rigsight
