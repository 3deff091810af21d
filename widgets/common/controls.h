// The controls that panels share.
#pragma once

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

/// Added to `owner`. `name` finds its icon, and finds it for tests. `help` goes into its tooltip, after its
/// keys.
QAction* addCommand(QWidget* owner, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                    const std::function<void()>& act, const QString& help = "");
QAction* addToggle(QWidget* owner, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                   const std::function<void(bool)>& act, const QString& help = "");

/// The slim row of tools at the top of a panel.
QToolBar* newPanelBar();
void addStretch(QToolBar& bar);
/// Fills the rest of a bar with a remark.
QLabel* newBarNote();
/// From top to bottom, with no margins or gaps.
QVBoxLayout* stackIn(QWidget* panel, const QList<QWidget*>& parts);
/// An empty page in the place of the area's last, whose widgets may still be sending a signal.
QVBoxLayout* newPageIn(QScrollArea& area);
QMenu* addMenuButton(QToolBar& bar, const QString& icon, const QString& text);
/// `choices` are each one's text and data.
QComboBox* newChoice(const QString& name, const QString& help,
                     const QList<std::pair<QString, QVariant>>& choices = {});

/// With nothing typed in it, Ctrl+Z goes to the document.
QLineEdit* newTextBox(const QString& name);
/// Hides the rows of `tree` that do not have its words in their own text or in that of a row above.
QLineEdit* newSearchBox(const QString& name, QTreeWidget* tree);
/// After the rows have been made anew.
void filterTree(QTreeWidget& tree, const QString& words);
/// True on the rows that completed the last search's words.
constexpr int matchRole = Qt::UserRole + 100;

/// Never widens its panel: each line is cut short, and then whole in its tooltip.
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

/// Fields under a title that folds them. Whether it is open is remembered by that title.
class Section : public QWidget {
public:
    explicit Section(const QString& title);

    /// Labels, controls and small buttons, in three columns that line up from one section to the next.
    QGridLayout& grid() { return *grid_; }
    /// With no title, the control takes the labels' column too. Returns the label, if any.
    QLabel* addRow(const QString& title, QWidget* control);

private:
    QGridLayout* grid_;
};

} // namespace rigsight
