#include "widgets/panels/motion/joints_panel.h"

#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/model/kinematics/placement.h"
#include "core/model/world.h"
#include "widgets/panels/motion/keyframe_button.h"

#include <QScopedValueRollback>

namespace rigsight {
namespace {

bool hasSlider(const Joint& joint) {
    return joint.moves() && joint.leader == none && joint.lower < joint.upper;
}

} // namespace

JointsPanel::JointsPanel(Workspace& workspace) : workspace_(workspace) {
    setObjectName("joints");
    connect(&workspace, &Workspace::changed, this, &JointsPanel::rebuild);
    connect(&workspace.live(), &LiveView::moved, this, &JointsPanel::showPositions);
    rebuild();
}

void JointsPanel::rebuild() {
    const World& world = workspace_.world();
    std::string joints;
    for (const Joint& joint : world.joints)
        if (hasSlider(joint))
            joints +=
                joint.id + ' ' +
                formatNumbers(std::array{joint.lower, joint.upper, 1.0 * static_cast<int>(joint.type)}) +
                '\n';
    if (std::exchange(shownJoints_, joints) == joints)
        return showPositions();
    editors_.clear();
    QVBoxLayout* page = newPageIn(*this);
    page->addWidget(wrappedLabel(joints.empty()
                                     ? "This file has no joint that moves."
                                     : "Moving a joint changes no file. The diamond keeps it as a keyframe.",
                                 "muted"));
    std::map<int, Section*> sections;
    for (const Joint& joint : world.joints) {
        if (!hasSlider(joint))
            continue;
        Section*& section = sections[joint.model];
        if (!section)
            page->addWidget(section = new Section("Joints · " + qt(world.models[joint.model].name)));
        addJoint(*section, joint);
    }
    if (!editors_.empty()) {
        QPushButton* rest = newButton("rest joints", "Back to rest", [this] {
            for (const auto& entry : editors_)
                workspace_.live().setJoint(entry.first, std::nullopt);
        });
        page->addSpacing(10);
        page->addWidget(rest, 0, Qt::AlignLeft);
    }
    page->addStretch();
    showPositions();
}

void JointsPanel::addJoint(Section& section, const Joint& joint) {
    const Unit unit = joint.type == Joint::Type::Prismatic ? Unit::Metre : Unit::Radian;
    // SDF spells "no limit" as 1e16.
    const double usual = unit == Unit::Metre ? 1 : pi;
    const std::pair range{joint.lower > -1e3 ? joint.lower : std::min(-usual, joint.upper - usual),
                          joint.upper < 1e3 ? joint.upper : std::max(usual, joint.lower + usual)};
    auto* editor = editors_[joint.id] =
        new NumberEditor("joint " + qt(joint.name), {.unit = unit, .slider = range});
    auto* key = withName("keyframe " + qt(joint.name), new KeyframeButton(workspace_));
    key->setProperty("role", "reset");
    key->setSubject({Entity::Kind::Joint, joint.id});
    section.addRow(qt(joint.name), editor);
    section.grid().addWidget(key, section.grid().rowCount() - 1, 2);
    const auto bend = [this, unit, id = joint.id, lower = joint.lower,
                       upper = joint.upper](const QString& text) {
        const QScopedValueRollback own(bending_, true);
        if (const auto position = parseQuantity(text.toStdString(), unit);
            position && std::isfinite(*position))
            workspace_.live().setJoint(id, std::clamp(*position, lower, upper));
    };
    connect(editor, &NumberEditor::tried, this, bend);
    connect(editor, &NumberEditor::committed, this, bend);
    connect(editor, &NumberEditor::committed, this, &JointsPanel::showPositions);
    connect(editor, &NumberEditor::abandoned, this, &JointsPanel::showPositions);
}

void JointsPanel::showPositions() {
    const World& world = workspace_.world();
    for (const Joint& joint : world.joints)
        if (const auto editor = editors_.find(joint.id); editor != editors_.end() && !bending_)
            editor->second->setValue(jointPositionOf(world, joint, workspace_.live().baseOverrides()));
}

} // namespace rigsight
