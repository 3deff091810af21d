#include "widgets/panels/scene/cutaway_bar.h"

#include "core/base/text.h"
#include "core/model/indices.h"
#include "widgets/panels/scene/scene_view.h"
#include "widgets/session/workspace.h"

#include <QActionGroup>
#include <QSlider>

namespace rigsight {
namespace {

constexpr double sliderStep = 0.001; // metres

} // namespace

CutawayBar::CutawayBar(Workspace& workspace, SceneView& view, QMenu& show, QMenu& section)
    : workspace_(workspace), view_(view), slider_(withName("section position", new QSlider(Qt::Horizontal))) {
    addVisibilityActions(show);
    addSectionActions(section);
    showAll_->setDefaultAction(visibilityActions_.back());
    sectionNote_->setMinimumWidth(fontMetrics().horizontalAdvance("Section at x = -00.000 m"));
    QHBoxLayout* row = rowIn(this, {hiddenNote_, showAll_, sectionNote_}, 8);
    row->addWidget(slider_, 100);
    row->addStretch(1);
    row->setContentsMargins(10, 2, 10, 2);
    connect(slider_, &QSlider::valueChanged, this, [this](int steps) {
        view_.cutaway.sectionAt = steps * sliderStep;
        refresh();
    });
    connect(&workspace, &Workspace::opened, this, [this](bool anotherFile) {
        if (!anotherFile)
            return;
        visibilityActions_.back()->trigger();
        noSection_->trigger();
    });
    connect(&workspace, &Workspace::changed, this, &CutawayBar::refresh);
    refresh();
}

void CutawayBar::addVisibilityActions(QMenu& menu) {
    CutawayOptions& options = view_.cutaway;
    const auto add = [&](const ActionSpec& spec, const std::function<void()>& change) {
        visibilityActions_ << addCommand(&menu, spec, [this, change] {
            change();
            refresh();
        });
    };
    add({"hide",
         "Hide the selection",
         {Qt::CTRL | Qt::Key_H},
         "Only in the 3D view. The sensors still see it"},
        [&] { std::ranges::copy(workspace_.selections(), std::back_inserter(options.hidden)); });
    add({"isolate", "Isolate the selection", {Qt::Key_I}, "Hides everything else in the 3D view"}, [&] {
        options.isolated =
            options.isolated == workspace_.selections() ? std::vector<Entity>() : workspace_.selections();
    });
    add({"show all", "Show all", {Qt::CTRL | Qt::SHIFT | Qt::Key_H}},
        [&] { options.hidden = options.isolated = {}; });
}

void CutawayBar::addSectionActions(QMenu& menu) {
    auto* group = new QActionGroup(this);
    noSection_ =
        group->addAction(addToggle(&menu, {"section off", "No section"}, [this](bool) { cutAcross(-1); }));
    noSection_->setChecked(true);
    for (int axis = 0; axis < 3; ++axis) {
        const QString name = QString("XYZ").at(axis);
        group->addAction(
            addToggle(&menu, {"section " + name, "Cut across " + name, {}, "Removes the side that faces you"},
                      [this, axis](bool) { cutAcross(axis); }));
    }
}

/// The section starts at the point that the view orbits, and slides through as much as the view shows.
void CutawayBar::cutAcross(int axis) {
    view_.cutaway.sectionAxis = axis;
    if (axis >= 0) {
        const auto steps = [](double metres) {
            return static_cast<int>(std::clamp(metres / sliderStep, -2e9, 2e9));
        };
        const double middle = view_.orbit.target[axis];
        const double reach = view_.orbit.distance / 2;
        slider_->setRange(steps(middle - reach), steps(middle + reach));
        slider_->setSingleStep(std::max(1, steps(reach / 100)));
        slider_->setPageStep(std::max(1, steps(reach / 10)));
        slider_->setValue(steps(middle));
        view_.cutaway.sectionAt = slider_->value() * sliderStep;
    }
    refresh();
}

void CutawayBar::refresh() {
    CutawayOptions& options = view_.cutaway;
    for (std::vector<Entity>* entities : {&options.hidden, &options.isolated})
        std::erase_if(*entities,
                      [&](const Entity& entity) { return indexOf(workspace_.world(), entity) == none; });
    const bool hides = !options.hidden.empty() || !options.isolated.empty();
    const bool cuts = options.sectionAxis >= 0;
    hiddenNote_->setText(qt(options.isolated.empty()
                                ? counted(options.hidden.size(), "object") + " hidden"
                                : counted(options.isolated.size(), "object") + " isolated"));
    if (cuts)
        sectionNote_->setText(QString("Section at %1 = %2 m")
                                  .arg(QString("xyz").at(options.sectionAxis))
                                  .arg(options.sectionAt, 0, 'f', 3));
    hiddenNote_->setVisible(hides);
    showAll_->setVisible(hides);
    sectionNote_->setVisible(cuts);
    slider_->setVisible(cuts);
    setVisible(hides || cuts);
    view_.refresh();
}

} // namespace rigsight
