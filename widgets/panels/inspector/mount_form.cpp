#include "widgets/panels/inspector/mount_form.h"

#include "core/document/document.h"
#include "core/edits/scene/drag_edits.h"
#include "core/edits/scene/mount.h"
#include "core/edits/scene/move_edits.h"
#include "core/sensors/params/param.h"
#include "widgets/common/prompts.h"

#include <QPointer>

namespace rigsight {
namespace {

/// Returns the entity's mount, or `nullopt` if no pose in the files positions it, as for a URDF's root link.
std::optional<Mount> mountIfAny(const World& world, const Entity& entity) try {
    return indexOf(world, entity) == none ? std::nullopt : std::optional(mountOf(world, entity));
} catch (const Failure&) {
    return std::nullopt;
}

/// Returns whether to show the mount's pose. A sensor's own pose is left to SensorForm.
bool showsPose(const Mount& mount, const Entity& entity) {
    return entity.kind != Entity::Kind::Sensor || mount.moved != entity;
}

} // namespace

bool MountForm::suits(const World& world, const Entity& entity) {
    const auto mount = mountIfAny(world, entity);
    return mount && (showsPose(*mount, entity) || parentChoices(world, entity).links.size() > 1);
}

MountForm::MountForm(Workspace& workspace, Entity entity)
    : Section(entity.kind == Entity::Kind::Sensor ? "Device" : "Place"),
      workspace_(workspace),
      entity_(std::move(entity)),
      parentTitle_(addRow("Mounted on", parent_)),
      pose_(new FieldEditor({.type = ParamType::Pose}, "mount")) {
    for (QWidget* wide : QList<QWidget*>{frame_, pose_, error_})
        addRow("", wide);
    parent_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreWheel(parent_);
    connect(parent_, &QComboBox::activated, this, [this] {
        remount({.parent = Entity{Entity::Kind::Link, parent_->currentData().toString().toStdString()}});
    });
    connect(pose_, &FieldEditor::committed, this,
            [this](const QString& text) { remount({.pose = text.toStdString()}); });
    connect(&workspace, &Workspace::changed, this, &MountForm::refresh);
    connect(&workspace.live(), &LiveView::moved, this, [this] {
        if (movesByKeyframes(workspace_.world(), entity_))
            refresh();
    });
    refresh();
}

void MountForm::remount(const Move& change) {
    const QPointer alive(this);
    const auto refusal =
        editOrAsk(window(), workspace_,
                  [change, entity = entity_,
                   now = workspace_.live().baseOverrides()](const Document& document, EditConsent consent) {
                      const Param pose{.key = "the pose", .type = ParamType::Pose};
                      const auto numbers = parseSetting(pose, withoutUnits(pose, change.pose)).value;
                      if (numbers && movesByKeyframes(document.world(), entity))
                          return dropAt(document, now, entity,
                                        poseFromXyzRpy(std::get<std::vector<double>>(*numbers)), consent);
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
    if (!mount)
        return;
    pose_->setVisible(showsPose(*mount, entity_));
    frame_->setVisible(showsPose(*mount, entity_));
    pose_->setValue(mount->xyzRpy);
    frame_->setText(mount->moved == entity_
                        ? "Measured from " + qt(mount->frame.empty() ? "its parent" : mount->frame)
                        : QString("Moves %1 and everything attached to it; measured from %2")
                              .arg(qt(ownNameOf(world, mount->moved)), qt(mount->frame)));
    if (movesByKeyframes(world, entity_)) {
        const auto pose = xyzRpyOf(
            shownPoseOf(world, workspace_.live().baseOverrides(), entity_).value_or(Pose::Identity()));
        pose_->setValue(std::vector(pose.begin(), pose.end()));
        frame_->setText("The pose in the world at the current time. A change sets a keyframe.");
    }
    const auto [links, current] = parentChoices(world, entity_);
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
