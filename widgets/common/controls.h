#pragma once

// Factory functions and small widgets that the panels share.

#include <QAction>
#include <QLabel>
#include <QToolButton>

class QComboBox;
class QGridLayout;
class QLineEdit;
class QScrollArea;
class QToolBar;
class QTreeWidget;
class QVBoxLayout;

namespace rigsight {

/// Creates an action and adds it to `owner`. `name` selects the icon, and is the object name by which tests
/// find it. The tooltip shows the text, the first shortcut and `help`.
QAction* addCommand(QWidget* owner, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                    const std::function<void()>& act, const QString& help = "");
QAction* addToggle(QWidget* owner, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                   const std::function<void(bool)>& act, const QString& help = "");

/// Creates the slim toolbar at the top of a panel.
QToolBar* newPanelBar();
void addStretch(QToolBar& bar);
/// Creates a right-aligned label that fills the rest of a toolbar.
QLabel* newBarNote();
/// Lays out `parts` in `panel` from top to bottom, with no margins or spacing.
QVBoxLayout* stackIn(QWidget* panel, const QList<QWidget*>& parts);
/// Replaces the area's page with an empty one, and returns its layout. The old page is deleted later, because
/// one of its widgets may still be emitting a signal.
QVBoxLayout* newPageIn(QScrollArea& area);
QMenu* addMenuButton(QToolBar& bar, const QString& icon, const QString& text);
/// Creates a combo box. Each of `choices` is an item's text and data.
QComboBox* newChoice(const QString& name, const QString& help,
                     const QList<std::pair<QString, QVariant>>& choices = {});

/// Creates a line edit that leaves undo and redo shortcuts to the document while nothing is typed in it.
QLineEdit* newTextBox(const QString& name);
/// Creates a search box that filters `tree`. A row matches if every word occurs in its own text or an
/// ancestor's. Rows that neither match nor contain a match are hidden.
QLineEdit* newSearchBox(const QString& name, QTreeWidget* tree);
/// Applies the filter of `newSearchBox`. Call this after rebuilding the tree's rows.
void filterTree(QTreeWidget& tree, const QString& words);
/// An item data role that is true on rows whose own text completed the match in the last search.
constexpr int matchRole = Qt::UserRole + 100;

/// A label that never widens its panel. Long lines are elided, and the tooltip shows the full text.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role, Qt::TextElideMode cut = Qt::ElideRight);

    QSize sizeHint() const override { return {24, QLabel::sizeHint().height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    Qt::TextElideMode cut_;
};

/// A collapsible group of fields. Whether it is expanded is saved in the preferences under its title.
class Section : public QWidget {
public:
    explicit Section(const QString& title);

    /// Returns the grid, whose three columns (labels, controls, small buttons) line up across sections.
    QGridLayout& grid() { return *grid_; }
    /// Adds a row and returns its label. If `title` is empty, the control also spans the label column and the
    /// result is null.
    QLabel* addRow(const QString& title, QWidget* control);

private:
    QGridLayout* grid_;
};

} // namespace rigsight
