#include "widgets/panels/analysis/results_view.h"

#include "core/base/diagnostic.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QPainter>
#include <QScrollBar>
#include <QSvgRenderer>

namespace rigsight {
namespace {

QImage imageOfChart(const Chart& chart, double pixelRatio) {
    QImage image(QSize(chartWidth, heightOf(chart)) * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QSvgRenderer(QByteArray::fromStdString(svgOf(chart, theme::colours().text.name().toStdString())))
        .render(&painter);
    return image;
}

} // namespace

ResultsView::ResultsView(const QString& name) {
    setObjectName(name);
    setAccessibleName(name);
    setProperty("role", "results");
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(10);
}

void ResultsView::setPage(Page page) {
    page_ = std::move(page);
    layOut();
}

void ResultsView::setFailure(const Diagnostic& problem) {
    setPage({.note = problem.where.line > 0 ? qt(problem.text()) : sentenceFrom(problem.message),
             .noteIsError = true});
}

void ResultsView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        layOut();
}

void ResultsView::layOut() {
    const theme::Colours& colours = theme::colours();
    const QPoint place(horizontalScrollBar()->value(), verticalScrollBar()->value());
    QString html;
    if (!page_.note.isEmpty())
        html += QString("<p style='color: %1'>%2</p>")
                    .arg((page_.noteIsError ? colours.error : colours.muted).name(),
                         page_.note.toHtmlEscaped().replace('\n', "<br>"));
    QString tables;
    QString charts;
    for (const TextTable& table : page_.tables) // a table of one column is a list of sentences
        tables += qt(htmlOf(table))
                      .replace("<td>", table.heads.size() == 1 ? "<td style='white-space: normal'>" : "<td>");
    for (int number = 0; const Chart& chart : page_.charts) {
        const QString name = QString("chart%1").arg(number++);
        document()->addResource(QTextDocument::ImageResource, QUrl(name),
                                imageOfChart(chart, devicePixelRatioF()));
        charts +=
            QString("<img src='%1' width='%2' height='%3'> ").arg(name).arg(chartWidth).arg(heightOf(chart));
    }
    document()->setDefaultStyleSheet(
        QString("h3 { font-size: medium; margin: 10px 0 2px 0 } th { color: %1; font-weight: normal; "
                "text-align: left }"
                "th, td { padding-right: 14px; white-space: nowrap } table { margin-bottom: 6px }")
            .arg(colours.muted.name()));
    setHtml(html + (page_.chartsLead ? charts + tables : tables + charts));
    horizontalScrollBar()->setValue(place.x());
    verticalScrollBar()->setValue(place.y());
}

} // namespace rigsight
