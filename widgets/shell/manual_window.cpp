#include "widgets/shell/manual_window.h"

#include "core/base/installation.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QFile>
#include <QFontDatabase>
#include <QPixmap>
#include <QPointer>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextTable>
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

/// Renders one Markdown page of the manual as rich text in the theme's colours.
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

/// Scales the document's images down to at most `width` logical pixels.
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

} // namespace

ManualWindow::ManualWindow() {
    setAttribute(Qt::WA_QuitOnClose, false);
    setObjectName("manual window");
    setWindowTitle("Rigsight manual");
    text_->setProperty("role", "manual");
    text_->setOpenLinks(false);
    text_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that images keep their width

    const QUrl contents = QUrl::fromLocalFile(qt(bundledManual().string())).resolved({"#manual"});
    QToolBar* bar = newPanelBar(Qt::ToolButtonTextBesideIcon);
    back_ =
        addCommand(bar, {"manual back", "Back", {QKeySequence::Back}, "", "step-back"}, [this] { goBack(); });
    addCommand(bar, {"rewind", "Contents"}, [this, contents] { visit(contents); });
    addStretch(*bar);
    missing_->setProperty("role", "error");
    bar->addWidget(missing_);
    QLineEdit* search = newTextBox("manual search");
    search->setPlaceholderText("Find on this page");
    search->setMaximumWidth(fontMetrics().averageCharWidth() * 34);
    bar->addWidget(search);
    addCommand(this, {"find in manual", "Find", {QKeySequence::Find}}, [search] { search->setFocus(); });
    stackIn(this, {bar, text_});
    resize(980, 760);
    text_->setFocus();

    connect(search, &QLineEdit::returnPressed, this, [this, search] { findNext(search->text()); });
    connect(search, &QLineEdit::textChanged, missing_, &QLabel::clear);
    connect(text_, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { visit(visits_.back().page.resolved(link)); });
    visit(contents);
}

void ManualWindow::changeEvent(QEvent* event) {
    QDialog::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !visits_.empty()) {
        visits_.back().scrolled = text_->verticalScrollBar()->value();
        showLastVisit();
    }
}

void ManualWindow::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    fitImages(*text_->document());
}

void ManualWindow::fitImages(QTextDocument& page) const {
    const int frame = 2 * qRound(page.documentMargin()) + text_->verticalScrollBar()->sizeHint().width() + 4;
    fitManualImages(page, std::max(width() - frame, 100), devicePixelRatioF());
}

void ManualWindow::visit(const QUrl& page) {
    if (!visits_.empty())
        visits_.back().scrolled = text_->verticalScrollBar()->value();
    visits_.push_back({page});
    showLastVisit();
    text_->scrollToAnchor(page.fragment());
}

void ManualWindow::goBack() {
    visits_.pop_back();
    showLastVisit();
}

void ManualWindow::showLastVisit() {
    const auto& [page, scrolled] = visits_.back();
    back_->setEnabled(visits_.size() > 1);
    missing_->clear();
    // The page is built before it is attached to the view, which would lay it out again after each change.
    auto* document = new QTextDocument(text_);
    document->setUndoRedoEnabled(false);
    document->setDefaultFont(text_->font());
    readManualPage(page, *document);
    document->setDocumentMargin(24);
    fitImages(*document);
    const QPointer<QTextDocument> last = text_->document();
    text_->setDocument(document);
    delete last;
    std::ignore = text_->document()->size(); // forces a full layout, which sets the scroll bar's range
    text_->verticalScrollBar()->setValue(scrolled);
}

void ManualWindow::findNext(const QString& words) {
    QTextCursor found = text_->document()->find(words, text_->textCursor());
    if (found.isNull())
        found = text_->document()->find(words);
    missing_->setText(found.isNull() && !words.isEmpty() ? "Not on this page  " : "");
    if (found.isNull())
        return;
    text_->setTextCursor(found);
    QScrollBar* bar = text_->verticalScrollBar();
    bar->setValue(bar->value() + text_->cursorRect().center().y() - text_->viewport()->height() / 2);
}

} // namespace rigsight
