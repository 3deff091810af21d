#include "widgets/shell/manual_window.h"

#include "core/base/installation.h"
#include "widgets/common/controls.h"
#include "widgets/common/text.h"
#include "widgets/shell/manual_page.h"

#include <QAction>
#include <QEvent>
#include <QLineEdit>
#include <QPointer>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolBar>

namespace rigsight {

ManualWindow::ManualWindow() : text_(new QTextBrowser), missing_(new QLabel) {
    setAttribute(Qt::WA_QuitOnClose, false);
    setObjectName("manual window");
    setWindowTitle("Rigsight manual");
    text_->setObjectName("manual page");
    text_->setProperty("role", "manual");
    text_->setOpenLinks(false);
    text_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that images keep their width

    const QUrl contents = QUrl::fromLocalFile(qt(bundledManual().string())).resolved({"#manual"});
    QToolBar* bar = newPanelBar();
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    back_ = addCommand(bar, "step-back", "Back", {QKeySequence::Back}, [this] { goBack(); });
    back_->setObjectName("manual back");
    addCommand(bar, "rewind", "Contents", {}, [this, contents] { visit(contents); });
    addStretch(*bar);
    missing_->setObjectName("manual missing");
    missing_->setProperty("role", "error");
    bar->addWidget(missing_);
    QLineEdit* search = newTextBox("manual search");
    search->setPlaceholderText("Find on this page");
    search->setMaximumWidth(fontMetrics().averageCharWidth() * 34);
    bar->addWidget(search);
    addCommand(this, "find in manual", "Find", {QKeySequence::Find}, [search] { search->setFocus(); });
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
