#include "widgets/common/controls.h"

#include "widgets/common/preferences.h"
#include "widgets/common/theme.h"

#include <QCoreApplication>
#include <QHelpEvent>
#include <QStylePainter>
#include <QToolTip>
#include <QTreeWidget>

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

class ArrowKeyForwarder : public QObject {
public:
    ArrowKeyForwarder(QLineEdit& box, QTreeWidget& list) : QObject(&box), list_(list) {}

    bool eventFilter(QObject*, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        return (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
                key == Qt::Key_PageDown) &&
               QCoreApplication::sendEvent(&list_, event);
    }

private:
    QTreeWidget& list_;
};

class WheelBlocker : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Wheel)
            event->ignore();
        return event->type() == QEvent::Wheel;
    }
};

} // namespace

QAction* addCommand(QWidget* owner, const ActionSpec& spec, const std::function<void()>& act) {
    QAction* action = withName(spec.name, owner->addAction(theme::icon(spec.icon), spec.text));
    action->setShortcuts(spec.keys);
    // Keeps the toolbar's text fixed when the menu's text changes.
    action->setIconText(action->iconText().remove("…"));
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    const QString title = action->iconText() + (key.isEmpty() ? "" : " (" + key + ")");
    action->setToolTip(spec.help.isEmpty() ? title : "<b>" + title + "</b><br>" + spec.help);
    if (act)
        QObject::connect(action, &QAction::triggered, owner, act);
    return action;
}

QAction* addToggle(QWidget* owner, const ActionSpec& spec, const std::function<void(bool)>& act) {
    QAction* action = addCommand(owner, spec, {});
    action->setCheckable(true);
    QObject::connect(action, &QAction::triggered, owner, act);
    return action;
}

QPushButton* newButton(const QString& name, const QString& text, const std::function<void()>& act) {
    QPushButton* button = withName(name, new QPushButton(text));
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

QSpinBox* newSpinBox(const QString& name, int least, int most, int value, const QString& suffix) {
    QSpinBox* box = withName(name, new QSpinBox);
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

void openDialog(QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QToolBar* newPanelBar(Qt::ToolButtonStyle style) {
    auto* bar = new QToolBar;
    bar->setToolButtonStyle(style);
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
    auto* note = new ElidedLabel("", "muted");
    note->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    note->setContentsMargins(8, 0, 6, 0);
    return note;
}

QVBoxLayout* stackIn(QWidget* panel, const QList<QWidget*>& parts, int spacing, QMargins margins) {
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(margins);
    column->setSpacing(spacing);
    for (QWidget* part : parts)
        column->addWidget(part);
    return column;
}

QHBoxLayout* rowIn(QWidget* panel, const QList<QWidget*>& parts, int spacing) {
    auto* row = new QHBoxLayout(panel);
    row->setContentsMargins({});
    row->setSpacing(spacing);
    for (QWidget* part : parts)
        row->addWidget(part);
    return row;
}

QSplitter* newSplitter(const QList<QWidget*>& parts, const QList<int>& widths) {
    auto* splitter = new QSplitter;
    for (QWidget* part : parts)
        splitter->addWidget(part);
    splitter->setSizes(widths);
    return splitter;
}

QScrollArea* showIn(QScrollArea* area, QWidget* page, Qt::ScrollBarPolicy sideways) {
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus); // its controls take the focus, and it scrolls to them
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(sideways);
    area->setWidget(page);
    return area;
}

QVBoxLayout* newPageIn(QScrollArea& area) {
    auto* page = new QWidget;
    QVBoxLayout* column = stackIn(page, {}, 2, {12, 8, 6, 12});
    if (QWidget* old = area.takeWidget())
        old->deleteLater();
    showIn(&area, page);
    return column;
}

QMenu* addMenuButton(QToolBar& bar, const QString& icon, const QString& text) {
    auto* menu = new QMenu(text, &bar);
    menu->setIcon(theme::icon(icon));
    menu->setToolTipsVisible(true);
    bar.addAction(menu->menuAction());
    auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(menu->menuAction()));
    button->setPopupMode(QToolButton::InstantPopup);
    // The open menu takes the event of the mouse's leaving, and the button would stay highlighted.
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] {
        button->setAttribute(Qt::WA_UnderMouse,
                             button->rect().contains(button->mapFromGlobal(QCursor::pos())));
    });
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return menu;
}

QComboBox* newChoice(const QString& name, const QString& help,
                     const QList<std::pair<QString, QVariant>>& choices) {
    auto* box = withName(name, new QComboBox);
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(tooltipOf(help.toStdString()));
    for (const auto& [text, data] : choices)
        box->addItem(text, data);
    return box;
}

QLineEdit* newTextBox(const QString& name) {
    return withName(name, new TextBox);
}

void onEdited(QLineEdit* box, const std::function<void()>& act) {
    QObject::connect(box, &QLineEdit::editingFinished, box, [box, act] {
        if (!box->isModified())
            return;
        box->setModified(false);
        act();
    });
}

void ignoreWheel(QWidget* control) {
    control->installEventFilter(new WheelBlocker(control));
}

QLineEdit* newSearchBox(const QString& name, QTreeWidget* tree) {
    QLineEdit* box = newTextBox(name);
    box->setPlaceholderText("Search");
    tree->setTextElideMode(Qt::ElideMiddle);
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

void steerFrom(QLineEdit& box, QTreeWidget& list) {
    box.installEventFilter(new ArrowKeyForwarder(box, list));
}

void filterTree(QTreeWidget& tree, const QString& words) {
    for (int i = 0; i < tree.topLevelItemCount(); ++i)
        filterRow(*tree.topLevelItem(i), words.split(' ', Qt::SkipEmptyParts), !words.trimmed().isEmpty());
}

Delay::Delay(int milliseconds, const std::function<void()>& act) {
    setSingleShot(true);
    setInterval(milliseconds);
    callOnTimeout(this, act);
}

void FormDialog::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
}

ElidedLabel::ElidedLabel(const QString& text, const char* role, Qt::TextElideMode cut)
    : QLabel(text), cut_(cut) {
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

Section::Section(const QString& title, bool startsOpen) {
    auto* heading = withName("group " + title, new QToolButton);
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
    heading->setChecked(preference(key, startsOpen && title != "Advanced").toBool());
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
    for (QWidget* part : control->findChildren<QWidget*>() + QList{control})
        if (part->focusPolicy() != Qt::NoFocus && !title.trimmed().isEmpty())
            part->setAccessibleName(title);
    auto* label = new ElidedLabel(title, "");
    grid_->addWidget(label, row, 0);
    grid_->addWidget(control, row, 1);
    return label;
}

} // namespace rigsight
