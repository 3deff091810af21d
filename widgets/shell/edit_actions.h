#pragma once

#include "core/edits/draft/edit_consent.h"

#include <QObject>

class QAction;
class QMenu;

namespace rigsight {

struct Addition;
struct Entity;
class Workspace;

/// Undoing, adding, duplicating, renaming, deleting and pasting, for the menu bar, the toolbar and the tree.
class EditActions : public QObject {
public:
    EditActions(Workspace& workspace, QWidget* window);

    QList<QAction*> undoAndRedo() const { return {undo_, redo_}; }
    QAction* addSensorAction() const;
    /// Those that work on the selection, in the order of a menu.
    QList<QAction*> actions() const;

private:
    QAction* newAction(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                       void (EditActions::*act)());
    void listAdditions();
    void offer(QMenu& menu, const std::vector<Addition>& additions);
    void keepAsPreset();
    /// One edit of all that are selected, but not of those inside another of them.
    void editEach(const std::function<Edit(const Document&, const Entity&, EditConsent)>& make);
    void duplicate();
    void rename();
    void remove();
    void pasteClipboard();
    void refresh();

    Workspace& workspace_;
    QWidget* window_;
    QMenu* kinds_;
    QMenu* swaps_;
    QAction* undo_;
    QAction* redo_;
    QAction* keep_;
    QAction* duplicate_;
    QAction* rename_;
    QAction* remove_;
    QAction* paste_;
};

} // namespace rigsight
