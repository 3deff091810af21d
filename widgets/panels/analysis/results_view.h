#pragma once

// A read-only view of analysis results.

#include "core/analysis/figures.h"

#include <QTextBrowser>

namespace rigsight {

struct Diagnostic;

/// Shows a note, charts and tables as a page of copyable text. Keeps its scroll position when they change.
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
