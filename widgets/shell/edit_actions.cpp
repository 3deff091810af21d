#include "widgets/shell/edit_actions.h"

#include "core/document/pending_text.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"
#include "core/edits/scene/paste_edits.h"
#include "core/edits/sensors/device_parts.h"
#include "core/sensors/presets/presets.h"
#include "widgets/common/prompts.h"
#include "widgets/common/theme.h"
#include "widgets/common/values_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>

namespace rigsight {

EditActions::EditActions(Workspace& workspace, QWidget* window)
    : QObject(window),
      workspace_(workspace),
      window_(window),
      kinds_(new QMenu("&Add sensor", window)),
      swaps_(new QMenu("S&wap the device for", window)),
      undo_(addCommand(window, {"undo", "Undo", {QKeySequence::Undo}}, [this] { workspace_.undo(); })),
      redo_(addCommand(window, {"redo", "Redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}},
                       [this] { workspace_.redo(); })),
      keep_(newAction({"save preset", "Save the device as a pre&set…"}, &EditActions::keepAsPreset)),
      duplicate_(newAction({"duplicate", "D&uplicate", {Qt::CTRL | Qt::Key_D}}, &EditActions::duplicate)),
      rename_(newAction({"rename", "Re&name…", {Qt::Key_F2}}, &EditActions::rename)),
      remove_(newAction({"delete", "&Delete", {QKeySequence::Delete}}, &EditActions::remove)),
      paste_(newAction({"paste", "&Paste XML", {QKeySequence::Paste}}, &EditActions::pasteClipboard)) {
    kinds_->setIcon(theme::icon("add"));
    kinds_->menuAction()->setToolTip("Add a sensor to the selected link");
    for (const auto signal : {&Workspace::textChanged, &Workspace::selectionChanged})
        connect(&workspace, signal, this, &EditActions::refresh);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, &EditActions::refresh);
    connect(&workspace, &Workspace::opened, this, &EditActions::listAdditions);
    connect(&workspace, &Workspace::presetsChanged, this, &EditActions::listAdditions);
    refresh();
}

QAction* EditActions::newAction(const ActionSpec& spec, void (EditActions::*act)()) {
    return addCommand(window_, spec, [this, act] {
        finishTyping();
        (this->*act)();
    });
}

QList<QAction*> EditActions::actions() const {
    return {addSensorAction(), swaps_->menuAction(), keep_, paste_, duplicate_, rename_, remove_};
}

void EditActions::listAdditions() {
    for (QMenu* old : kinds_->findChildren<QMenu*>()) {
        old->setParent(nullptr); // one of its actions may be running
        old->deleteLater();
    }
    kinds_->clear();
    swaps_->clear();
    offer(*kinds_->addMenu("Real device"), deviceAdditions(false));
    kinds_->addSeparator();
    offer(*kinds_, sensorAdditions(workspace_, true));
    kinds_->addSeparator();
    offer(*kinds_->addMenu("Other"), sensorAdditions(workspace_, false));
    offer(*swaps_, deviceAdditions(true));
}

void EditActions::offer(QMenu& menu, const std::vector<Addition>& additions) {
    menu.setToolTipsVisible(true);
    for (const Addition& addition : additions) {
        QAction* action =
            menu.addAction(theme::icon(addition.icon), QString(addition.title).replace("&", "&&"), this,
                           [this, add = addition.add] {
                               finishTyping();
                               add(window_, workspace_);
                           });
        action->setObjectName(addition.name);
        action->setToolTip(addition.help);
    }
}

void EditActions::keepAsPreset() {
    const std::string name =
        QInputDialog::getText(window_, "Save the device as a preset", "Name", QLineEdit::Normal, "my-device")
            .trimmed()
            .toStdString();
    if (name.empty())
        return;
    createOrAsk(window_, "Saving", [&](bool overwrite) {
        savePreset(presetOf(workspace_.world(), *workspace_.selectedSensor(), name), overwrite);
    });
    Q_EMIT workspace_.presetsChanged();
}

void EditActions::editEach(const std::function<Edit(const Document&, const Entity&, EditConsent)>& make) {
    const std::vector<Entity> selected = workspace_.selections();
    std::vector<EditMaker> steps;
    for (const Entity& entity : selected)
        if (std::ranges::none_of(selected,
                                 [&](const Entity& other) { return entity.id.starts_with(other.id + "::"); }))
            steps.emplace_back([&](const Document& document, EditConsent consent) {
                return make(document, entity, consent);
            });
    editOrShowError(window_, workspace_, [&](const Document& document, EditConsent consent) {
        return steps.size() == 1 ? steps[0](document, consent) : chainEdits(document, steps, consent);
    });
}

void EditActions::duplicate() {
    editEach([](const Document& document, const Entity& original, EditConsent consent) {
        const World& world = document.world();
        return duplicateEntity(document, original, freeName(world, original.kind, ownNameOf(world, original)),
                               consent);
    });
}

void EditActions::rename() {
    const Entity entity = workspace_.selection();
    const QString name = QInputDialog::getText(window_, "Rename the " + qt(nounFor(entity.kind)), "Name",
                                               QLineEdit::Normal, qt(ownNameOf(workspace_.world(), entity)))
                             .trimmed();
    if (!name.isEmpty())
        editOrShowError(window_, workspace_, [&](const Document& document, EditConsent consent) {
            return renameEntity(document, entity, name.toStdString(), consent);
        });
}

void EditActions::remove() {
    editEach([](const Document& document, const Entity& entity, EditConsent consent) {
        // Removing an earlier entity may already have removed this part of the same device.
        return indexOf(document.world(), entity) == none ? Edit{"Remove"}
                                                         : removeEntity(document, entity, consent);
    });
}

void EditActions::pasteClipboard() try {
    const std::string text = QApplication::clipboard()->text().toStdString();
    const Entity onto = workspace_.selection();
    ReadOptions options{.searchPaths = workspace_.document()->options().searchPaths};
    Pasted pasted = readPasted("The clipboard", text, options);
    while (wantsValues(pasted.needs)) { // an answer may enable a xacro branch that needs more values
        if (!askForValues(window_, pasted.needs, options))
            return;
        pasted = readPasted(pasted.name, text, options);
    }
    editOrShowError(window_, workspace_, [&](const Document& document, EditConsent consent) {
        return paste(document, onto, pasted, consent);
    });
} catch (const Failure& failure) {
    tell(window_, failure.diagnostic());
}

void EditActions::refresh() {
    const World& world = workspace_.world();
    const bool ready = workspace_.document() && !workspace_.isOpening();
    const auto isWhole = [&](const Entity& entity) {
        const int index = indexOf(world, entity);
        return index != none && (entity.kind == Entity::Kind::Sensor || entity.kind == Entity::Kind::Light ||
                                 (entity.kind == Entity::Kind::Model && !world.models[index].onStage));
    };
    const std::vector<Entity>& selected = workspace_.selections();
    const bool whole = ready && !selected.empty() && std::ranges::all_of(selected, isWhole);
    addSensorAction()->setEnabled(ready && enclosingEntitiesOf(world, workspace_.selection()).link);
    paste_->setEnabled(ready);
    for (QAction* action : {swaps_->menuAction(), keep_})
        action->setEnabled(ready && workspace_.selectedSensor());
    duplicate_->setEnabled(whole);
    remove_->setEnabled(whole);
    rename_->setEnabled(whole && selected.size() == 1);
    const auto offerStep = [ready](QAction* action, bool typed, const Edit* step) {
        action->setEnabled(ready && (typed || step));
        const QString what = step ? " " + qt(step->label).toLower() : "";
        action->setText(action->iconText() + (typed ? " typing" : what));
    };
    const PendingText& typing = workspace_.typing();
    const Edit* undone = ready && !typing.fault() ? workspace_.document()->nextUndo() : nullptr;
    const Edit* redone = ready && typing.canRedo() ? workspace_.document()->nextRedo() : nullptr;
    offerStep(undo_, ready && !undone && typing.canUndo(*workspace_.document()), undone);
    offerStep(redo_, ready && !redone && typing.canRedo(), redone);
}

} // namespace rigsight
