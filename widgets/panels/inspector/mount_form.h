#pragma once

// The inspector's section for a pose and a parent link.

#include "core/model/entity.h"
#include "widgets/common/controls.h"
#include "widgets/panels/inspector/field_editor.h"
#include "widgets/session/workspace.h"

namespace rigsight {

struct Move;

/// Edits where a model, link, visual, light or sensor's device is mounted.
class MountForm : public Section {
public:
    /// Returns whether the form has anything to show for `entity`.
    static bool suits(const World& world, const Entity& entity);

    MountForm(Workspace& workspace, Entity entity);

private:
    void remount(const Move& change);
    void refresh();

    Workspace& workspace_;
    Entity entity_;
    QComboBox* parent_ = newChoice("mount parent", "Parent link");
    QLabel* parentTitle_;
    QLabel* frame_ = wrappedLabel("", "muted");
    FieldEditor* pose_;
    QLabel* error_ = wrappedLabel("", "error");
};

} // namespace rigsight
