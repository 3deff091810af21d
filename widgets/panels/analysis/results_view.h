#pragma once

#include "core/analysis/figures.h"

#include <QTextBrowser>

namespace rigsight {

struct Diagnostic;

/// Notes, charts and tables as a page whose text can be copied. It keeps its place when they change.
class ResultsView : public QTextBrowser {
public:
    struct Page {
        QString note;
        std::vector<TextTable> tables;
        std::vector<Chart> charts;
        bool noteIsError = false;
        bool chartsLead = false;
    };

    explicit ResultsView(const QString& name);

    void setPage(Page page);
    void setFailure(const Diagnostic& problem);
    const Page& page() const { return page_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void layOut();

    Page page_;
};

} // namespace rigsight
