#include "widgets/model_tree.h"

#include "core/sensors/kinds.h"
#include "core/world/world.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

namespace rigsight {
namespace {

constexpr int idRole = Qt::UserRole;

/// Each row's type is its kind of selection.
QTreeWidgetItem* newRow(Selection::Kind kind, const std::string& id, const std::string& name,
                        const QIcon& icon) {
    auto* row = new QTreeWidgetItem({qt(name)}, QTreeWidgetItem::UserType + static_cast<int>(kind));
    row->setData(0, idRole, qt(id));
    row->setIcon(0, icon);
    return row;
}

Selection selectionOf(const QTreeWidgetItem* row) {
    if (!row)
        return {};
    return {static_cast<Selection::Kind>(row->type() - QTreeWidgetItem::UserType),
            row->data(0, idRole).toString().toStdString()};
}

std::string idsOf(const World& world) {
    std::string ids;
    for (const Model& model : world.models)
        ids += model.id + '\n';
    for (const Link& link : world.links)
        ids += link.id + '\n';
    for (const Sensor& sensor : world.sensors)
        ids += sensor.id + '\n';
    return ids;
}

} // namespace

ModelTree::ModelTree(Workspace& workspace) : workspace_(workspace) {
    setObjectName("tree");
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(16);
    connect(&workspace, &Workspace::changed, this, &ModelTree::rebuild);
    connect(&workspace, &Workspace::selectionChanged, this, &ModelTree::showSelection);
    connect(this, &QTreeWidget::currentItemChanged, this,
            [this](const QTreeWidgetItem* row) { workspace_.select(selectionOf(row)); });
}

void ModelTree::rebuild() {
    const World& world = workspace_.world();
    if (const std::string before = std::exchange(shownIds_, idsOf(world)); before == shownIds_)
        return;
    const QSignalBlocker quiet(this);
    clear();
    const QIcon modelIcon = theme::icon("model");
    const QIcon linkIcon = theme::icon("link");
    QTreeWidgetItem* stage = nullptr;
    std::vector<QTreeWidgetItem*> models;
    for (const Model& model : world.models) {
        if (model.onStage && !stage) {
            addTopLevelItem(stage = newRow(Selection::Kind::Nothing, "", "Stage", theme::icon("stage")));
            stage->setToolTip(
                0, tooltipOf("Scenery for a model that has no world. It is not part of your file."));
            stage->setForeground(0, theme::muted);
        }
        QTreeWidgetItem* top = model.onStage ? stage : invisibleRootItem();
        models.push_back(newRow(Selection::Kind::Model, model.id, model.name, modelIcon));
        (model.parent == none ? top : models[model.parent])->addChild(models.back());
    }
    std::vector<QTreeWidgetItem*> links;
    for (const Link& link : world.links) {
        links.push_back(newRow(Selection::Kind::Link, link.id, link.name, linkIcon));
        models[link.model]->addChild(links.back());
    }
    for (const Sensor& sensor : world.sensors) {
        QTreeWidgetItem* row = newRow(Selection::Kind::Sensor, sensor.id, sensor.name,
                                      theme::icon(kindOf(sensor).measure ? "camera" : "sensor"));
        row->setToolTip(0, tooltipOf(sensor.type));
        (sensor.link == none ? invisibleRootItem() : links[sensor.link])->addChild(row);
        for (QTreeWidgetItem* above = row->parent(); above; above = above->parent())
            above->setExpanded(true);
    }
    if (!models.empty() && !world.declared)
        models.front()->setExpanded(true);
    showSelection();
}

void ModelTree::showSelection() {
    if (selectionOf(currentItem()) == workspace_.selection())
        return;
    const QSignalBlocker quiet(this);
    QTreeWidgetItemIterator row(this);
    while (*row && selectionOf(*row) != workspace_.selection())
        ++row;
    setCurrentItem(*row);
}

} // namespace rigsight
