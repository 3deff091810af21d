#include "widgets/panels/source/source_panel.h"

#include "core/document/pending_text.h"
#include "core/document/place.h"
#include "core/resources/installed.h"
#include "widgets/common/prompts.h"

#include <QScopedValueRollback>

namespace rigsight {
namespace {

constexpr size_t largestShown = size_t{4} << 20U; ///< In bytes.

Span spanOfSelection(const World& world, const Entity& entity) try {
    if (indexOf(world, entity) == none)
        return {};
    if (const Device* device =
            entity.kind == Entity::Kind::Device ? &world.devices[indexOf(world, entity)] : nullptr;
        device && device->call)
        return device->call->span;
    const Place place = entity.kind == Entity::Kind::Model ? placeOfModel(world, entity) : Place{entity};
    return sourceElementOf(world, place).element.span;
} catch (const Failure&) {
    return {};
}

} // namespace

SourcePanel::SourcePanel(Workspace& workspace) : workspace_(workspace) {
    files_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    files_->setMaximumWidth(280);
    note_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    note_->setContentsMargins(8, 0, 8, 0);
    QToolBar* bar = newPanelBar();
    bar->addWidget(files_);
    review_ = addCommand(bar, {"review", "Changes…", {}, "Show what saving would change"},
                         [this] { saveOrAsk(window(), workspace_, true); });
    QHBoxLayout* top = rowIn(nullptr, {bar});
    top->addWidget(note_, 1);
    QVBoxLayout* column = stackIn(this, {view_, fault_});
    column->insertLayout(0, top);
    column->setStretch(1, 1);

    connect(view_, &QPlainTextEdit::textChanged, this, &SourcePanel::noteTyping);
    connect(files_, &QComboBox::activated, this, [this] { showFile(files_->currentData().toInt()); });
    connect(&workspace, &Workspace::aboutToUseText, this, [this] {
        if (pause_.isActive())
            handOver();
    });
    connect(&workspace, &Workspace::textChanged, this, &SourcePanel::refresh);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, &SourcePanel::refresh);
    connect(&workspace, &Workspace::opened, this, [this](bool anotherFile) {
        if (anotherFile) {
            pause_.stop();
            shown_ = noFile;
            refresh();
        }
    });
    connect(&workspace, &Workspace::selectionChanged, this, [this] { followSelection(!view_->hasFocus()); });
    connect(&workspace, &Workspace::sourceWanted, this, &SourcePanel::reveal, Qt::QueuedConnection);
    refresh();
}

void SourcePanel::showEvent(QShowEvent*) {
    refresh();
    followSelection(!workspace_.typing().fault());
}

void SourcePanel::refresh() {
    if (!isVisible() || pause_.isActive())
        return;
    review_->setEnabled(workspace_.isModified());
    showFault();
    if (!workspace_.document())
        return view_->setReadOnly(true);
    const SourceSet texts = workspace_.texts();
    if (shown_ == noFile || shown_ >= texts.size())
        return showFile(workspace_.document()->mainFile());
    listFiles();
    const SourceFile& file = texts.file(shown_);
    const bool installed = isInstalled(file.path());
    const bool huge = file.text().size() > largestShown;
    view_->setReadOnly(installed || huge || workspace_.isOpening());
    note_->setText(qt(canonicalPath(file.path()).parent_path().string()) +
                   (installed ? " · installed, so read-only" : ""));
    const QScopedValueRollback quiet(updating_, true);
    const int end =
        view_->updateCode(huge ? "This file is over 4 MB, which is too large to show." : codeOf(file.text()));
    if (end >= 0 && view_->hasFocus()) {
        QTextCursor cursor = view_->textCursor();
        cursor.setPosition(end);
        view_->setTextCursor(cursor);
    }
    showFault();
    followSelection(false);
}

void SourcePanel::listFiles() {
    const SourceSet texts = workspace_.texts();
    const std::vector<FileId> modified = texts.modifiedFiles();
    files_->clear();
    for (FileId id = 0; id < texts.size(); ++id) {
        const fs::path& path = texts.file(id).path();
        if (path.filename() == "model.config" || (texts.file(id).text().empty() && id != shown_))
            continue;
        const fs::path name = path.filename() == "model.sdf"
                                  ? canonicalPath(path).parent_path().filename() / "model.sdf"
                                  : path.filename();
        files_->addItem(qt(name.string()) + (std::ranges::count(modified, id) > 0 ? " •" : ""), id);
        files_->setItemData(files_->count() - 1, tooltipOf(path.string()), Qt::ToolTipRole);
    }
    files_->setCurrentIndex(files_->findData(shown_));
}

void SourcePanel::showFile(FileId file) {
    if (pause_.isActive())
        handOver();
    if (std::exchange(shown_, file) == file)
        return;
    lastLine_ = -1;
    const std::string extension = workspace_.texts().file(file).path().extension();
    {
        const QScopedValueRollback quiet(updating_, true);
        view_->setCode("", extension == ".yaml" || extension == ".yml" ? Highlighter::Language::Yaml
                                                                       : Highlighter::Language::Xml);
    }
    refresh();
    view_->moveCursor(QTextCursor::Start);
}

void SourcePanel::showFault() {
    const auto& fault = workspace_.typing().fault();
    fault_->setVisible(fault.has_value());
    const bool here = fault && workspace_.document()->sources().idOf(fault->where.file) == shown_;
    view_->markFault(here ? fault->where.line : 0);
    if (fault)
        fault_->setText(
            QString("%1 %2: %3. The previews show the last text that made sense.")
                .arg(here ? "Line" : qt(fs::path(fault->where.file).filename().string()) + ", line")
                .arg(fault->where.line)
                .arg(qt(fault->message)));
}

void SourcePanel::followSelection(bool scroll) {
    if (!isVisible() || !workspace_.document() || workspace_.typing().fault() || pause_.isActive())
        return;
    const Span span = spanOfSelection(workspace_.world(), workspace_.selection());
    if (scroll && span.file != noFile)
        showFile(span.file);
    if (span.file == noFile || span.file != shown_)
        return view_->markSelected(0, 0);
    const std::string& text = workspace_.document()->sources().file(shown_).text();
    const int start = positionAt(text, span.range.begin);
    view_->markSelected(start, positionAt(text, span.range.end));
    if (!scroll)
        return;
    QTextCursor cursor = view_->textCursor();
    cursor.setPosition(std::min(start, view_->document()->characterCount() - 1));
    view_->setTextCursor(cursor);
    view_->scrollTo(start);
}

void SourcePanel::reveal(const Span& span) {
    if (span.file == noFile || span.file >= workspace_.texts().size())
        return;
    showFile(span.file);
    const std::string text = workspace_.texts().file(shown_).text();
    const int last = view_->document()->characterCount() - 1;
    QTextCursor cursor = view_->textCursor();
    cursor.setPosition(std::min(positionAt(text, span.range.begin), last));
    if (text.find('\n', span.range.begin) >= span.range.end)
        cursor.setPosition(std::min(positionAt(text, span.range.end), last), QTextCursor::KeepAnchor);
    view_->setTextCursor(cursor);
    if (const QTextBlock line = cursor.block(); !cursor.hasSelection())
        view_->markSelected(line.position(), line.position() + line.length() - 1);
    view_->centerCursor();
    view_->setFocus();
}

void SourcePanel::noteTyping() {
    constexpr int longestPause = 2000; // in milliseconds
    if (updating_ || shown_ == noFile)
        return;
    const int line = view_->textCursor().blockNumber();
    const bool sameRun =
        lastLine_ >= 0 && std::abs(line - lastLine_) <= 1 && sinceKey_.elapsed() < longestPause;
    continues_ = sameRun && (continues_ || !pause_.isActive());
    lastLine_ = line;
    sinceKey_.start();
    pause_.start();
}

void SourcePanel::handOver() {
    if (!workspace_.isReady())
        return pause_.start();
    pause_.stop();
    const SourceSet texts = workspace_.texts();
    const SourceFile& file = texts.file(shown_);
    if (const std::string typed = withCode(file.text(), view_->code(), file.lineEnd(0)); typed != file.text())
        workspace_.type(shown_, typed, continues_);
}

} // namespace rigsight
