#include "widgets/shell/manual_page.h"

#include "widgets/common/theme.h"

#include <QFile>
#include <QFontDatabase>
#include <QPixmap>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextTable>
#include <QUrl>

#include <md4c-html.h>

namespace rigsight {
namespace {

/// Converts Markdown with md4c, because Qt's own reader merges adjacent code blocks and takes no style sheet.
QString htmlOfMarkdown(const QByteArray& markdown) {
    QByteArray html;
    md_html(
        markdown.constData(), static_cast<MD_SIZE>(markdown.size()),
        [](const MD_CHAR* text, MD_SIZE size, void* all) {
            static_cast<QByteArray*>(all)->append(text, size);
        },
        &html, MD_FLAG_TABLES, 0);
    // Qt supports padding only on table cells, so code blocks are wrapped in tables.
    return QString::fromUtf8(html)
        .replace("\\|", "|")
        .replace("<table>", "<table class='grid' cellpadding='5'>")
        .replace("<pre>", "<table class='code' width='100%' cellpadding='8'><tr><td><pre>")
        .replace("\n</code></pre>", "</code></pre></td></tr></table>");
}

QString manualStyleSheet() {
    const auto& colours = theme::colours();
    return QString("a { color: %1; text-decoration: none; }"
                   "p, li, table { margin-top: 6px; margin-bottom: 6px; }"
                   "h1 { margin-top: 0; } h2, h3 { margin-top: 22px; margin-bottom: 8px; }"
                   "code, pre { font-family: '%2'; } pre { white-space: pre-wrap; margin: 0; }"
                   ".code { background: %3; } .grid { border-collapse: collapse; }"
                   ".grid th, .grid td { border-bottom: 1px solid %4; text-align: left; }")
        .arg(colours.accent.name(), QFontDatabase::systemFont(QFontDatabase::FixedFont).family(),
             colours.raised.name(), colours.line.name());
}

void restyleRuns(QTextDocument& document, const std::function<bool(QTextCharFormat&)>& change) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        for (QTextLayout::FormatRange run : block.textFormats())
            if (change(run.format)) {
                QTextCursor cursor(block);
                cursor.setPosition(block.position() + run.start);
                cursor.setPosition(cursor.position() + run.length, QTextCursor::KeepAnchor);
                cursor.setCharFormat(run.format);
            }
}

/// Gives each heading the anchor that links use: "Driving it" becomes `driving-it`.
void nameHeadings(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0) {
            QTextCharFormat named;
            named.setAnchor(true);
            named.setAnchorNames(
                {block.text().toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-')});
            QTextCursor cursor(block);
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(named);
        }
}

/// Sizes columns by their amount of text. Qt would make a column of sentences no wider than one that has a
/// single long cell.
void shareWidthByText(QTextTable& table) {
    std::vector<double> shares(table.columns());
    int longestRow = 0;
    for (int row = 0; row < table.rows(); ++row) {
        int length = 0;
        for (int column = 0; column < table.columns(); ++column) {
            const QTextTableCell cell = table.cellAt(row, column);
            shares[column] += cell.lastPosition() - cell.firstPosition() + 6;
            length += cell.lastPosition() - cell.firstPosition();
        }
        longestRow = std::max(longestRow, length);
    }
    if (longestRow < 100) // characters; shorter rows fit on one line
        return;
    const double sum = std::reduce(shares.begin(), shares.end());
    QList<QTextLength> widths;
    for (const double share : shares)
        widths << QTextLength(QTextLength::PercentageLength, 100 * share / sum);
    QTextTableFormat format = table.format();
    format.setColumnWidthConstraints(widths);
    table.setFormat(format);
}

} // namespace

void readManualPage(const QUrl& page, QTextDocument& document) {
    QFile file(page.toLocalFile());
    if (!file.open(QIODevice::ReadOnly))
        return document.setPlainText("This page is not installed: " + file.fileName());
    document.setDefaultStyleSheet(manualStyleSheet());
    document.setHtml(htmlOfMarkdown(file.fileName().endsWith(".md") ? file.readAll()
                                                                    : "````\n" + file.readAll() + "\n````"));
    restyleRuns(document, [&](QTextCharFormat& format) {
        if (format.isImageFormat()) {
            format.setProperty(QTextFormat::ImageName,
                               page.resolved(format.toImageFormat().name()).toString());
            return true;
        }
        // Links to missing files become plain text, since the source tree is not installed.
        if (!format.isAnchor() || QFile::exists(page.resolved(format.anchorHref()).toLocalFile()))
            return false;
        format.setAnchor(false);
        format.clearForeground();
        return true;
    });
    nameHeadings(document);
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            shareWidthByText(*table);
}

void fitManualImages(QTextDocument& document, int width, double pixelRatio) {
    restyleRuns(document, [&](QTextCharFormat& format) {
        const QUrl file = format.toImageFormat().name();
        const QPixmap whole = format.isImageFormat() ? QPixmap(file.toLocalFile()) : QPixmap();
        if (whole.isNull())
            return false;
        const int shown = std::min(whole.width(), width);
        // Images are scaled here, because QTextDocument scales without filtering.
        document.addResource(QTextDocument::ImageResource, file,
                             whole.scaledToWidth(qRound(shown * pixelRatio), Qt::SmoothTransformation));
        format.setProperty(QTextFormat::ImageWidth, static_cast<double>(shown));
        return true;
    });
}

} // namespace rigsight
