#pragma once

#include <QDialog>
#include <QUrl>

class QTextBrowser;

namespace rigsight {

/// Shows the manual's Markdown pages, and follows their links.
class ManualWindow : public QDialog {
public:
    explicit ManualWindow(QWidget* parent);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Visit {
        QUrl page;
        int scrolled = 0;
    };

    void visit(const QUrl& page);
    void goBack();
    void showLastVisit();
    void findNext(const QString& words);

    QTextBrowser* text_;
    QAction* back_ = nullptr;
    std::vector<Visit> visits_; ///< The last is the one that shows.
};

} // namespace rigsight
