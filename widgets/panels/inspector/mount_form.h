#pragma once

// The inspector's section for a pose and a parent link.

#include "core/model/entity.h"
#include "widgets/common/controls.h"

namespace rigsight {

class FieldEditor;
struct Move;
class Workspace;

/// Edits where a model, link, visual, light or sensor's device is mounted.
class MountForm : public Section {
public:
    /// Returns whether the form has anything to show for `entity`.
    static bool suits(const World& world, const Entity& entity);

    MountForm(Workspace& workspace, Entity entity);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void remount(const Move& change);
    void refresh();

    Workspace& workspace_;
    Entity entity_;
    QComboBox* parent_;
    QLabel* parentTitle_;
    QLabel* frame_;
    FieldEditor* pose_;
    QLabel* error_;
};

} // namespace rigsight
