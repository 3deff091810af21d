#include "widgets/panels/inspector/mount_form.h"

#include "core/document/document.h"
#include "core/edits/scene/drag_edits.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/move_edits.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/sensors/params/param.h"
#include "widgets/common/prompts.h"

#include "core/edits/project/route_edits.h"
#include <QAbstractItemView>
#include <QPointer>

namespace rigsight {
namespace {

/// Returns the entity's mount, or `nullopt` if no pose in the files positions it, as for a URDF's root link.
std::optional<Mount> mountIfAny(const World& world, const Entity& entity) try {
    return indexOf(world, entity) == none ? std::nullopt : std::optional(mountOf(world, entity));
} catch (const Failure&) {
    return std::nullopt;
}

/// Whether the form shows the entity's pose in the world, because the project's keyframes or placement set
/// it.
bool isPlacedByProject(const World& world, const Entity& entity) {
    const int index = indexOf(world, entity);
    int model = entity.kind == Entity::Kind::Model ? index : none;
    if (entity.kind == Entity::Kind::Link && index != none && world.fromUrdf &&
        parentJointsOf(world)[index] == none)
        model = world.links[index].model;
    return movesByKeyframes(world, entity) ||
           (model != none && world.declared && isStandaloneModel(world, model));
}

std::optional<Pose> parsePose(const std::string& text) {
    const Param pose{.key = "the pose", .type = ParamType::Pose};
    const auto numbers = parseSetting(pose, withoutUnits(pose, text)).value;
    return numbers ? std::optional(poseFromXyzRpy(std::get<std::vector<double>>(*numbers))) : std::nullopt;
}

/// Returns whether to show the mount's pose. A sensor's own pose is left to SensorForm.
bool showsPose(const Mount& mount, const Entity& entity) {
    return entity.kind != Entity::Kind::Sensor || mount.moved != entity;
}

} // namespace

bool MountForm::suits(const World& world, const Entity& entity) {
    const auto mount = mountIfAny(world, entity);
    return isPlacedByProject(world, entity) ||
           (mount && (showsPose(*mount, entity) || parentChoices(world, entity).links.size() > 1));
}

bool MountForm::movesMoreThan(const World& world, const Entity& sensor) {
    const auto mount = mountIfAny(world, sensor);
    return mount && mount->moved != sensor;
}

MountForm::MountForm(Workspace& workspace, Entity entity)
    : Section(entity.kind == Entity::Kind::Sensor || entity.kind == Entity::Kind::Device ? "Mount" : "Pose"),
      workspace_(workspace),
      entity_(std::move(entity)),
      parentTitle_(addRow("Mounted on", parent_)),
      pose_(new FieldEditor({.type = ParamType::Pose}, "mount")) {
    for (QWidget* wide : QList<QWidget*>{frame_, pose_, error_})
        addRow("", wide);
    parent_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreWheel(parent_);
    parent_->view()->setTextElideMode(Qt::ElideMiddle);
    connect(parent_, &QComboBox::activated, this, [this] {
        remount({.parent = Entity{Entity::Kind::Link, parent_->currentData().toString().toStdString()}});
    });
    connect(pose_, &FieldEditor::committed, this,
            [this](const QString& text) { remount({.pose = text.toStdString()}); });
    connect(pose_, &FieldEditor::tried, this, &MountForm::tryPose);
    connect(pose_, &FieldEditor::abandoned, &workspace.live(), &LiveView::endTrial);
    connect(&workspace, &Workspace::changed, this, &MountForm::refresh);
    connect(&workspace.live(), &LiveView::moved, this, [this] {
        if (movesByKeyframes(workspace_.world(), entity_))
            refresh();
    });
    refresh();
}

void MountForm::tryPose(const QString& text) {
    const World& world = workspace_.world();
    const Overrides& now = workspace_.live().baseOverrides();
    std::optional<Pose> pose = parsePose(text.toStdString());
    const std::optional<Pose> shown = shownPoseOf(world, now, entity_);
    if (!pose || !shown)
        return;
    if (!isPlacedByProject(world, entity_)) {
        const Mount mount = mountOf(world, entity_);
        const Pose atRest = worldFromEntity(world, entity_);
        pose = *shown * atRest.inverse() * mount.worldFromFrame * *pose *
               (mount.worldFromFrame * poseFromXyzRpy(mount.xyzRpy)).inverse() * atRest;
    }
    workspace_.live().tryOverrides(draggedTo(world, now, entity_, *pose));
}

void MountForm::remount(const Move& change) {
    const QPointer alive(this);
    const auto refusal = editOrAsk(window(), workspace_,
                                   [change, entity = entity_, now = workspace_.live().baseOverrides()](
                                       const Document& document, EditConsent consent) {
                                       if (const auto pose = parsePose(change.pose);
                                           pose && isPlacedByProject(document.world(), entity))
                                           return dropAt(document, now, entity, *pose, consent);
                                       return moveEntity(document, entity, change, consent);
                                   });
    if (!alive || !refusal)
        return;
    refresh();
    error_->setText(qt(refusal->message));
    error_->show();
}

void MountForm::refresh() {
    error_->hide();
    const World& world = workspace_.world();
    const std::optional<Mount> mount = mountIfAny(world, entity_);
    if (isPlacedByProject(world, entity_)) {
        const auto pose = xyzRpyOf(
            shownPoseOf(world, workspace_.live().baseOverrides(), entity_).value_or(Pose::Identity()));
        pose_->setValue(std::vector(pose.begin(), pose.end()));
        frame_->setText(movesByKeyframes(world, entity_) ? "In the world now. A change sets a keyframe."
                                                         : "In the world. It is kept in the project file.");
        if (entity_.kind == Entity::Kind::Model && !routeOf(world, entity_).points.empty())
            frame_->setText("In the world now. A change moves its route.");
    } else if (mount) {
        const QString frame = qt(mount->frame.empty() ? "its parent" : mount->frame);
        const bool movesMore = mount->moved != entity_ && entity_.kind != Entity::Kind::Device;
        const int parent = mount->joint == none ? none : world.joints[mount->joint].parent;
        pose_->setVisible(showsPose(*mount, entity_));
        pose_->setValue(mount->xyzRpy);
        frame_->setText(
            movesMore ? QString("Moves %1; measured from %2").arg(qt(ownNameOf(world, mount->moved)), frame)
                      : "Measured from " + frame);
        frame_->setVisible(showsPose(*mount, entity_) &&
                           (movesMore || parent == none || world.links[parent].name != mount->frame));
    } else {
        return;
    }
    const auto [links, current] = mount ? parentChoices(world, entity_) : ParentChoices();
    parent_->setVisible(links.size() > 1);
    parentTitle_->setVisible(links.size() > 1);
    parent_->clear();
    for (const int link : links) {
        parent_->addItem(qt(world.links[link].name), qt(world.links[link].id));
        if (link == current)
            parent_->setCurrentIndex(parent_->count() - 1);
    }
}

} // namespace rigsight
