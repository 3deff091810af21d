#include "widgets/common/controls.h"

#include "widgets/common/preferences.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QHelpEvent>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QStylePainter>
#include <QToolBar>
#include <QToolTip>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace rigsight {
namespace {

bool filterRow(QTreeWidgetItem& row, QStringList words, bool searching) {
    const QString own = row.text(0) + ' ' + row.data(0, Qt::AccessibleDescriptionRole).toString();
    const auto found =
        words.removeIf([&](const QString& word) { return own.contains(word, Qt::CaseInsensitive); });
    bool leadsToMatch = false;
    for (int i = 0; i < row.childCount(); ++i)
        leadsToMatch |= filterRow(*row.child(i), words, searching);
    row.setHidden(!words.isEmpty() && !leadsToMatch);
    row.setData(0, matchRole, found > 0 && words.isEmpty());
    if (searching && leadsToMatch &&
        (!words.isEmpty() || (found > 0 && !row.flags().testFlag(Qt::ItemIsSelectable))))
        row.setExpanded(true);
    return !row.isHidden();
}

class TextBox : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        const auto* key =
            event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        const bool undoes = key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
        // Ctrl+E is left to the window's shortcut; on X11 the box would use it to go to the end of the line.
        if ((undoes && !isModified()) || (key && key->keyCombination() == (Qt::CTRL | Qt::Key_E)))
            return true;
        return QLineEdit::event(event);
    }
};

} // namespace

QAction* addCommand(QWidget* owner, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                    const std::function<void()>& act, const QString& help) {
    QAction* action = owner->addAction(theme::icon(name), text);
    action->setObjectName(name);
    action->setShortcuts(keys);
    // Keeps the toolbar's text fixed when the menu's text changes.
    action->setIconText(action->iconText().remove("…"));
    const QString title =
        action->iconText() +
        (keys.isEmpty() ? "" : " (" + keys.front().toString(QKeySequence::NativeText) + ")");
    action->setToolTip(help.isEmpty() ? title : "<b>" + title + "</b><br>" + help);
    if (act)
        QObject::connect(action, &QAction::triggered, owner, act);
    return action;
}

QAction* addToggle(QWidget* owner, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                   const std::function<void(bool)>& act, const QString& help) {
    QAction* action = addCommand(owner, name, text, keys, {}, help);
    action->setCheckable(true);
    QObject::connect(action, &QAction::triggered, owner, act);
    return action;
}

QToolBar* newPanelBar() {
    auto* bar = new QToolBar;
    bar->setProperty("role", "panel");
    bar->setIconSize({17, 17});
    bar->setContextMenuPolicy(Qt::PreventContextMenu);
    return bar;
}

void addStretch(QToolBar& bar) {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
}

QLabel* newBarNote() {
    auto* note = new ElidedLabel("muted");
    note->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    note->setContentsMargins(8, 0, 6, 0);
    return note;
}

QVBoxLayout* stackIn(QWidget* panel, const QList<QWidget*>& parts) {
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* part : parts)
        column->addWidget(part);
    return column;
}

QVBoxLayout* newPageIn(QScrollArea& area) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(12, 8, 6, 12);
    column->setSpacing(2);
    if (QWidget* old = area.takeWidget())
        old->deleteLater();
    area.setWidgetResizable(true);
    area.setFrameShape(QFrame::NoFrame);
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area.setWidget(page);
    return column;
}

QMenu* addMenuButton(QToolBar& bar, const QString& icon, const QString& text) {
    auto* menu = new QMenu(text, &bar);
    menu->setIcon(theme::icon(icon));
    menu->setToolTipsVisible(true);
    bar.addAction(menu->menuAction());
    auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(menu->menuAction()));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return menu;
}

QComboBox* newChoice(const QString& name, const QString& help,
                     const QList<std::pair<QString, QVariant>>& choices) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(tooltipOf(help.toStdString()));
    for (const auto& [text, data] : choices)
        box->addItem(text, data);
    return box;
}

QLineEdit* newTextBox(const QString& name) {
    auto* box = new TextBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    return box;
}

QLineEdit* newSearchBox(const QString& name, QTreeWidget* tree) {
    QLineEdit* box = newTextBox(name);
    box->setPlaceholderText("Search");
    box->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    QAction* clear = box->addAction(theme::icon("close"), QLineEdit::TrailingPosition);
    clear->setVisible(false);
    clear->setShortcut(Qt::Key_Escape);
    clear->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(clear, &QAction::triggered, box, &QLineEdit::clear);
    QObject::connect(box, &QLineEdit::textChanged, tree, [box, tree, clear](const QString& words) {
        box->setModified(false); // so that Ctrl+Z undoes in the document, not in the search
        clear->setVisible(!words.isEmpty());
        filterTree(*tree, words);
    });
    return box;
}

void filterTree(QTreeWidget& tree, const QString& words) {
    for (int i = 0; i < tree.topLevelItemCount(); ++i)
        filterRow(*tree.topLevelItem(i), words.split(' ', Qt::SkipEmptyParts), !words.trimmed().isEmpty());
}

ElidedLabel::ElidedLabel(const char* role, Qt::TextElideMode cut) : cut_(cut) {
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(1);
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    QStylePainter painter(this);
    drawFrame(&painter);
    QStringList lines = text().split('\n');
    for (QString& line : lines)
        line = fontMetrics().elidedText(line, cut_, contentsRect().width());
    painter.drawItemText(contentsRect(), static_cast<int>(alignment()), palette(), isEnabled(),
                         lines.join('\n'), foregroundRole());
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() ||
        fontMetrics().horizontalAdvance(text()) <= contentsRect().width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), tooltipOf(text().toStdString()), this);
    return true;
}

Section::Section(const QString& title) {
    auto* heading = new QToolButton;
    heading->setObjectName("group " + title);
    heading->setText(title.toUpper());
    heading->setProperty("role", "group");
    heading->setCheckable(true);
    heading->setFocusPolicy(Qt::TabFocus);
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading->setIconSize({12, 12});
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* body = new QWidget;
    grid_ = new QGridLayout(body);
    grid_->setContentsMargins(0, 2, 0, 0);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(4);
    grid_->setColumnMinimumWidth(0, fontMetrics().averageCharWidth() * 16);
    grid_->setColumnStretch(1, 1);
    auto* room = new QWidget; // reserves the button column, since an empty column gets no spacing
    room->setFixedSize(20, 0);
    grid_->addWidget(room, 0, 2);
    stackIn(this, {heading, body});

    const QString key = "open/" + title.section(" · ", 0, 0);
    const auto fold = [heading, body](bool open) {
        heading->setIcon(theme::icon(open ? "down" : "right"));
        body->setVisible(open);
    };
    heading->setChecked(preference(key, title != "Advanced").toBool());
    fold(heading->isChecked());
    connect(heading, &QToolButton::toggled, this, [key, fold](bool open) {
        setPreference(key, open);
        fold(open);
    });
}

QLabel* Section::addRow(const QString& title, QWidget* control) {
    const int row = grid_->rowCount();
    if (title.isEmpty()) {
        grid_->addWidget(control, row, 0, 1, 2);
        return nullptr;
    }
    auto* label = new ElidedLabel("");
    label->setText(title);
    grid_->addWidget(label, row, 0);
    grid_->addWidget(control, row, 1);
    return label;
}

} // namespace rigsight
