#include "widgets/shell/manual_window.h"

#include "core/base/installation.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QAction>
#include <QEvent>
#include <QFile>
#include <QFontDatabase>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolBar>

namespace rigsight {
namespace {

constexpr int widestPicture = 860;

/// As a link names it: "Driving it" is `driving-it`.
QString anchorOfHeading(const QString& heading) {
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

QTextCharFormat pictureFormat(QTextDocument& document, QTextImageFormat format, const QUrl& page,
                              qreal pixelRatio) {
    const QUrl file = page.resolved(format.name());
    QImage picture(file.toLocalFile());
    if (picture.isNull())
        return format;
    const int width = std::min(picture.width(), widestPicture);
    // The document's own scaling drops pixels.
    picture = picture.scaledToWidth(qRound(width * pixelRatio), Qt::SmoothTransformation);
    document.addResource(QTextDocument::ImageResource, file, picture);
    format.setName(file.toString());
    format.setWidth(width);
    return format;
}

void styleWords(const QTextBlock& block, QTextDocument& document, const QUrl& page, qreal pixelRatio) {
    for (const QTextLayout::FormatRange& run : block.textFormats()) {
        QTextCharFormat format = run.format;
        if (format.isImageFormat()) {
            format = pictureFormat(document, format.toImageFormat(), page, pixelRatio);
        } else if (format.isAnchor()) {
            // Those into the source tree lead nowhere once installed.
            const bool leads = QFile::exists(page.resolved(format.anchorHref()).toLocalFile());
            format.setAnchor(leads);
            format.setForeground(leads ? theme::colours().accent : theme::colours().text);
            format.setFontUnderline(false);
        }
        if (format.fontFixedPitch() || block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setFontFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
            format.clearProperty(QTextFormat::FontPointSize);
        }
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + run.start);
        cursor.setPosition(cursor.position() + run.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

void styleBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(format.headingLevel() == 1 ? 0 : 22);
        format.setBottomMargin(8);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(theme::colours().raised);
        format.setNonBreakableLines(false);
        format.setTopMargin(0);
        format.setBottomMargin(0);
    } else if (!cursor.currentTable()) {
        format.setTopMargin(8);
        format.setBottomMargin(8);
    }
    cursor.setBlockFormat(format);
    if (format.headingLevel() > 0) {
        QTextCharFormat named;
        named.setAnchor(true);
        named.setAnchorNames({anchorOfHeading(block.text())});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(named);
    }
}

void styleTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(theme::colours().line);
    format.setCellPadding(5);
    format.setTopMargin(8);
    format.setBottomMargin(8);
    table.setFormat(format);
    // Qt starts a table that follows code with an empty line.
    QTextCursor corner = table.cellAt(0, 0).firstCursorPosition();
    if (corner.block().text().isEmpty() && corner != table.cellAt(0, 0).lastCursorPosition())
        corner.deleteChar();
}

void stylePage(QTextDocument& document, const QUrl& page, qreal pixelRatio) {
    QTextCursor edit(&document);
    edit.beginEditBlock(); // so that it is laid out once
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleWords(block, document, page, pixelRatio);
        styleBlock(block);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table);
    edit.endEditBlock();
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent) : QDialog(parent), text_(new QTextBrowser) {
    setObjectName("manual window");
    setWindowTitle("Rigsight manual");
    text_->setObjectName("manual page");
    text_->setProperty("role", "manual");
    text_->setOpenLinks(false);
    text_->document()->setDocumentMargin(24);

    const QUrl contents = QUrl::fromLocalFile(qt(bundledManual().string())).resolved({"#manual"});
    QToolBar* bar = newPanelBar();
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    back_ = addCommand(bar, "step-back", "Back", {QKeySequence::Back}, [this] { goBack(); });
    back_->setObjectName("manual back");
    addCommand(bar, "rewind", "Contents", {}, [this, contents] { visit(contents); });
    addStretch(*bar);
    QLineEdit* search = newTextBox("manual search");
    search->setPlaceholderText("Find on this page");
    search->setMaximumWidth(fontMetrics().averageCharWidth() * 34);
    bar->addWidget(search);
    addCommand(this, "find in manual", "Find", {QKeySequence::Find}, [search] { search->setFocus(); });
    stackIn(this, {bar, text_});
    resize(widestPicture + 80, 760);
    text_->setFocus();

    connect(search, &QLineEdit::returnPressed, this, [this, search] { findNext(search->text()); });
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
    QFile file(page.toLocalFile());
    if (!file.open(QIODevice::ReadOnly))
        return text_->setPlainText("This page is not installed: " + file.fileName());
    const QString source = QString::fromUtf8(file.readAll());
    text_->document()->setMarkdown(file.fileName().endsWith(".md") ? source : "````\n" + source + "\n````");
    stylePage(*text_->document(), page, devicePixelRatioF());
    text_->moveCursor(QTextCursor::Start);
    std::ignore = text_->document()->size(); // lays all of it out, which gives the scroll bar its range
    text_->verticalScrollBar()->setValue(scrolled);
}

void ManualWindow::findNext(const QString& words) {
    QTextCursor found = text_->document()->find(words, text_->textCursor());
    if (found.isNull())
        found = text_->document()->find(words);
    if (!found.isNull())
        text_->setTextCursor(found);
}

} // namespace rigsight
