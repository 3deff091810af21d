#include "widgets/panels/targets/target_choices.h"

#include "core/live/preview/preview_loop.h"
#include "core/model/target.h"
#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

namespace rigsight {

QComboBox* newTargetBox(const QString& name, const QString& help) {
    QComboBox* box = newChoice(name, help);
    for (const Target& target : targets())
        box->addItem(qt(target.title), qt(target.name));
    return box;
}

const Target* targetIn(const QComboBox& box) {
    return findTarget(box.currentData().toString().toStdString());
}

void addTargetChoices(QToolBar& bar, Workspace& workspace) {
    QComboBox* target = newTargetBox(
        "target", "The release to check, export and add sensors for. It is first guessed from the files.");
    const auto follow = [target, &workspace] {
        target->setCurrentIndex(target->findData(qt(workspace.target().name)));
    };
    QObject::connect(&workspace, &Workspace::changed, target, follow);
    QObject::connect(&workspace, &Workspace::targetChanged, target, follow);
    QObject::connect(target, &QComboBox::activated, &workspace,
                     [target, &workspace] { workspace.chooseTarget(*targetIn(*target)); });

    QComboBox* imitated = newTargetBox(
        "preview as", "Imitate the distortion, noise, fog and depth limits of a release of Gazebo.");
    imitated->insertItem(0, "The real sensor");
    imitated->setCurrentIndex(0);
    QObject::connect(imitated, &QComboBox::currentIndexChanged, &workspace, [imitated, &workspace] {
        workspace.live().changeOptions([&](PreviewOptions& options) { options.as = targetIn(*imitated); });
    });
    addStretch(bar);
    bar.addWidget(plainLabel("Target  ", "muted"));
    bar.addWidget(target);
    bar.addWidget(plainLabel("    Preview as  ", "muted"));
    bar.addWidget(imitated);
}

} // namespace rigsight
