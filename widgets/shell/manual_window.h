#pragma once

// The window that shows the manual.

#include "widgets/common/controls.h"

#include <QTextBrowser>
#include <QUrl>

namespace rigsight {

/// Shows the manual's Markdown pages, and follows their links. It has no parent, so no dialog of the window
/// blocks it.
class ManualWindow : public QDialog {
public:
    ManualWindow();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Visit {
        QUrl page;
        int scrolled = 0;
    };

    void fitImages(QTextDocument& page) const;
    void visit(const QUrl& page);
    void goBack();
    void showLastVisit();
    void findNext(const QString& words);

    QTextBrowser* text_ = withName("manual page", new QTextBrowser);
    QLabel* missing_ = withName("manual missing", new QLabel);
    QAction* back_ = nullptr;
    std::vector<Visit> visits_; ///< The history; the last entry is on display.
};

} // namespace rigsight
