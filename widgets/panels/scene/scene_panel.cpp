#include "widgets/panels/scene/scene_panel.h"

#include "core/base/units.h"
#include "core/edits/scene/drag_edits.h"
#include "widgets/common/open_gl.h"
#include "widgets/common/preferences.h"

#include <QActionGroup>

namespace rigsight {

ScenePanel::ScenePanel(Workspace& workspace) : workspace_(workspace) {
    setObjectName("scene");
    setFocusPolicy(Qt::ClickFocus);
    if (openGlSupport() == OpenGl::None) {
        stackIn(this, {newOpenGlPlaceholder("3D view")});
        return;
    }
    view_ = new SceneView(workspace, this);
    tools_ = new SceneTools(workspace, *view_, this);
    QToolBar* bar = newPanelBar();
    addTools(*bar);
    bar->addSeparator();
    addSnapping(*bar);
    addMarkChoices(*bar);
    bar->addWidget(hint_ = newBarNote());
    QWidget* image = withName("scene image", newContainerFor(view_->window()));
    stackIn(this, {bar, image})->setStretch(1, 1);

    addCommand(this, {"leave tool", "Leave the tool", {Qt::Key_Escape}}, [this] {
        if (lookThrough_->isChecked())
            lookThrough_->trigger();
        if (place_->isChecked())
            select_->trigger();
        tools_->cancel();
    })->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(tools_, &SceneTools::placed, move_, &QAction::trigger);
    connect(tools_, &SceneTools::measured, this, [this](const QString& text) {
        if (text.isEmpty() || place_->isChecked())
            showHint();
        else
            hint_->setText(text);
    });
    connect(bar, &QToolBar::actionTriggered, this, &ScenePanel::showHint);
    connect(&workspace, &Workspace::selectionChanged, this, &ScenePanel::showHint);
    showHint();
}

void ScenePanel::addTools(QToolBar& bar) {
    using Tool = SceneTools::Tool;
    auto* group = new QActionGroup(this);
    const auto offer = [&](Tool tool, const QString& name, const QString& text, Qt::Key key,
                           const QString& help) {
        return group->addAction(
            addToggle(&bar, {name, text, {key}, help}, [this, tool](bool) { tools_->setTool(tool); }));
    };
    select_ = offer(Tool::Select, "select", "Select", Qt::Key_Q, "Click; with Ctrl, for several");
    move_ = offer(Tool::Move, "move", "Move", Qt::Key_W, "Drag an arrow or a square");
    offer(Tool::Turn, "rotate", "Rotate", Qt::Key_E, "Drag a ring");
    place_ = offer(Tool::Place, "place", "Place on a surface", Qt::Key_P,
                   "The sensor is attached to the link that you click");
    select_->setChecked(true);
    bar.addSeparator();
    lookThrough_ = addToggle(
        &bar, {"look", "Look through the sensor", {Qt::Key_L}, "Dragging and scrolling then move the sensor"},
        [this](bool on) {
            tools_->cancel();
            view_->marks.throughSensor = on;
            view_->refresh();
        });
    addCommand(&bar, {"frame", "Frame the selection", {Qt::Key_F}}, [this] { view_->frameSelection(); });
}

void ScenePanel::addSnapping(QToolBar& bar) {
    addToggle(
        &bar,
        {"world-axes", "World axes", {}, "Move and rotate along the world's axes, not the selection's own"},
        [this](bool on) { tools_->setWorldAxes(on); });
    QMenu* menu = addMenuButton(bar, "snap", "Snap");
    menu->menuAction()->setToolTip("The snapping steps of a drag. Hold Ctrl to drag freely.");
    auto* group = new QActionGroup(this);
    for (const auto& [text, steps] : {std::pair<QString, SnapSteps>{"Off", {}},
                                      {"1 mm · 1°", {0.001, degree}},
                                      {"1 cm · 5°", {0.01, 5 * degree}},
                                      {"10 cm · 15°", {0.1, 15 * degree}},
                                      {"1 m · 90°", {1, 90 * degree}}}) {
        const auto choose = [this, menu, text, steps](bool) {
            tools_->setSnap(steps);
            menu->setTitle(steps.metres > 0 ? text : "No snap");
            setPreference("snap", steps.metres);
        };
        QAction* action = group->addAction(addToggle(menu, {"snap " + text, text}, choose));
        if (steps.metres == preference("snap", 0.001).toDouble())
            action->trigger();
    }
}

void ScenePanel::addMarkChoices(QToolBar& bar) {
    QMenu* menu = addMenuButton(bar, "layers", "Show");
    for (const auto& [name, text, shown] :
         {std::tuple<QString, QString, bool*>{"grid", "Grid", &view_->marks.grid},
          {"frusta", "All sensor frusta", &view_->marks.frusta},
          {"axes", "Every link's axes", &view_->marks.axes},
          {"boxes", "3D boxes of labelled objects", &view_->marks.boxes}}) {
        *shown = preference("scene/" + name, *shown).toBool();
        addToggle(menu, {"scene " + name, text}, [this, name, shown](bool on) {
            *shown = on;
            setPreference("scene/" + name, on);
            view_->refresh();
        })->setChecked(*shown);
    }
}

void ScenePanel::showHint() {
    const bool movable =
        shownPoseOf(workspace_.world(), workspace_.live().baseOverrides(), workspace_.selection())
            .has_value();
    lookThrough_->setEnabled(lookThrough_->isChecked() || workspace_.selectedSensor());
    if (lookThrough_->isChecked() && workspace_.selectedSensor())
        hint_->setText("Drag to aim, right-drag to slide, scroll to advance");
    else if (!select_->isChecked() && !movable)
        hint_->setText("Select an editable object to move");
    else if (place_->isChecked())
        hint_->setText("Click a surface to put it there");
    else
        hint_->setText("Drag to orbit, right-drag to pan");
}

} // namespace rigsight
