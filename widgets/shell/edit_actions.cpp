#include "widgets/shell/edit_actions.h"

#include "core/document/pending_text.h"
#include "core/edits/devices/device_copies.h"
#include "core/edits/devices/device_parts.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/part_names.h"
#include "core/edits/scene/paste_edits.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/sensors/presets/presets.h"
#include "widgets/common/prompts.h"
#include "widgets/common/theme.h"
#include "widgets/common/values_dialog.h"
#include "widgets/panels/library/device_picker.h"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>

namespace rigsight {

EditActions::EditActions(Workspace& workspace, QWidget* window)
    : QObject(window),
      workspace_(workspace),
      window_(window),
      kinds_(new QMenu("&Add sensor", window)),

      undo_(addCommand(window, {"undo", "Undo", {QKeySequence::Undo}}, [this] { workspace_.undo(); })),
      redo_(addCommand(window, {"redo", "Redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}},
                       [this] { workspace_.redo(); })),
      addDevice_(newAction({"add device",
                            "Add a de&vice…",
                            {Qt::CTRL | Qt::SHIFT | Qt::Key_A},
                            "Add a real camera, lidar or IMU to the selected link",
                            "camera"},
                           &EditActions::pickDevice)),
      swap_(newAction({"swap device", "S&wap the device…"}, &EditActions::pickReplacement)),
      keep_(newAction({"save preset", "Save the device as a pre&set…"}, &EditActions::keepAsPreset)),
      duplicate_(newAction({"duplicate", "D&uplicate", {Qt::CTRL | Qt::Key_D}}, &EditActions::duplicate)),
      mirror_(newAction({"mirror",
                         "&Mirror",
                         {Qt::CTRL | Qt::SHIFT | Qt::Key_M},
                         "Add a copy of the device on the other side of the robot"},
                        &EditActions::mirror)),
      repeat_(newAction({"repeat",
                         "Repeat around the r&obot…",
                         {},
                         "Add copies of the device at equal angles around the robot"},
                        &EditActions::repeat)),
      rename_(newAction({"rename", "Re&name…", {Qt::Key_F2}}, &EditActions::rename)),
      remove_(newAction({"delete", "&Delete", {QKeySequence::Delete}}, &EditActions::remove)),
      paste_(newAction({"paste", "&Paste XML", {QKeySequence::Paste}}, &EditActions::pasteClipboard)) {
    kinds_->setIcon(theme::icon("add"));
    kinds_->menuAction()->setToolTip("Add a generic sensor, with no body, to the selected link");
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
    return {addDevice_, addSensorAction(), swap_,   keep_,   paste_,
            duplicate_, mirror_,           repeat_, rename_, remove_};
}

void EditActions::listAdditions() {
    for (QMenu* old : kinds_->findChildren<QMenu*>()) {
        old->setParent(nullptr); // one of its actions may be running
        old->deleteLater();
    }
    kinds_->clear();

    offer(*kinds_->addMenu("Real device"), deviceAdditions());
    kinds_->addSeparator();
    offer(*kinds_, sensorAdditions(workspace_, true));
    kinds_->addSeparator();
    offer(*kinds_->addMenu("Other"), sensorAdditions(workspace_, false));
}

void EditActions::pickDevice() {
    const World& world = workspace_.world();
    // With no link selected, the device goes on the robot's base.
    for (int link = 0;
         std::cmp_less(link, world.links.size()) && !enclosingEntitiesOf(world, workspace_.selection()).link;
         ++link)
        if (isStandaloneModel(world, world.links[link].model) && parentJointsOf(world)[link] == none)
            workspace_.select({Entity::Kind::Link, world.links[link].id});
    if (enclosingEntitiesOf(world, workspace_.selection()).link)
        openDialog(new DevicePicker(workspace_, false, window_));
    else
        tell(window_, {.message = "Select the link to attach it to, in the Models panel or the scene"});
}

void EditActions::pickReplacement() {
    openDialog(new DevicePicker(workspace_, true, window_));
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

void EditActions::mirror() {
    editEach([](const Document& document, const Entity& device, EditConsent consent) {
        return addMirroredDevice(document, device, "", consent);
    });
}

void EditActions::repeat() {
    bool accepted = false;
    const int count =
        QInputDialog::getInt(window_, "Repeat around the robot", "Devices in all, with the original", 4, 2,
                             mostRepeats, 1, &accepted);
    if (accepted)
        editEach([count](const Document& document, const Entity& device, EditConsent consent) {
            return repeatDevice(document, device, count, consent);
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
        return index != none && (entity.kind == Entity::Kind::Device || entity.kind == Entity::Kind::Sensor ||
                                 entity.kind == Entity::Kind::Light ||
                                 (entity.kind == Entity::Kind::Model && !world.models[index].onStage));
    };
    const std::vector<Entity>& selected = workspace_.selections();
    const bool whole = ready && !selected.empty() && std::ranges::all_of(selected, isWhole);
    addSensorAction()->setEnabled(ready && enclosingEntitiesOf(world, workspace_.selection()).link);
    paste_->setEnabled(ready);
    addDevice_->setEnabled(ready);
    for (QAction* action : {mirror_, repeat_})
        action->setEnabled(whole && std::ranges::count(selected, Entity::Kind::Device, &Entity::kind) ==
                                        std::ssize(selected));
    for (QAction* action : {swap_, keep_})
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
