#include "widgets/panels/model_tree/model_tree.h"

#include "core/datasets/frame.h"
#include "core/model/world.h"
#include "widgets/common/theme.h"

#include <QScopedValueRollback>

namespace rigsight {
namespace {

constexpr int idRole = Qt::UserRole;

/// Creates a row. Its item type encodes the entity's kind.
QTreeWidgetItem* newRow(Entity::Kind kind, const std::string& id, const std::string& name,
                        const QIcon& icon) {
    auto* row = new QTreeWidgetItem({qt(name)}, QTreeWidgetItem::UserType + static_cast<int>(kind));
    row->setData(0, idRole, qt(id));
    row->setIcon(0, icon);
    return row;
}

Entity selectionOf(const QTreeWidgetItem* row) {
    if (!row)
        return {};
    return {static_cast<Entity::Kind>(row->type() - QTreeWidgetItem::UserType),
            row->data(0, idRole).toString().toStdString()};
}

std::string idsOf(const World& world) {
    std::string ids;
    for (const Model& model : world.models)
        ids += model.id + '\n';
    for (const Link& link : world.links)
        ids += link.id + ' ' + std::to_string(link.visuals.size()) + '\n';
    for (const Sensor& sensor : world.sensors)
        ids += sensor.id + '\n';
    for (const Light& light : world.lights)
        ids += light.id + '\n';
    return ids;
}

} // namespace

ModelTree::ModelTree(Workspace& workspace, const QList<QAction*>& actions) : workspace_(workspace) {
    tree_->setHeaderHidden(true);
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(14);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    tree_->addActions(actions);
    search_->setToolTip("Enter selects all that match");
    stackIn(this, {search_, tree_}, 4, {6, 6, 4, 0});
    connect(&workspace, &Workspace::changed, this, &ModelTree::rebuild);
    connect(&workspace, &Workspace::selectionChanged, this, &ModelTree::showSelection);
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, &ModelTree::takeSelection);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        std::vector<Entity> matches;
        for (QTreeWidgetItemIterator row(tree_, QTreeWidgetItemIterator::NotHidden); *row; ++row)
            if ((*row)->data(0, matchRole).toBool())
                matches.push_back(selectionOf(*row));
        if (!matches.empty())
            workspace_.selectAll(matches);
    });
}

void ModelTree::startSearch() {
    search_->setFocus();
    search_->selectAll();
}

void ModelTree::rebuild() {
    if (const std::string before = std::exchange(shownIds_, idsOf(workspace_.world())); before == shownIds_)
        return;
    std::vector<Entity> unfolded;
    for (QTreeWidgetItemIterator row(tree_); *row; ++row)
        if ((*row)->isExpanded())
            unfolded.push_back(selectionOf(*row));
    {
        const QScopedValueRollback own(selecting_, true);
        tree_->clear();
    }
    addRows();
    for (QTreeWidgetItemIterator row(tree_); *row; ++row)
        if (std::ranges::count(unfolded, selectionOf(*row)) > 0)
            (*row)->setExpanded(true);
    filterTree(*tree_, search_->text());
    showSelection();
}

void ModelTree::addRows() {
    const World& world = workspace_.world();
    QTreeWidgetItem* root = tree_->invisibleRootItem();
    const QIcon modelIcon = theme::icon("model");
    const QIcon linkIcon = theme::icon("link");
    const QIcon visualIcon = theme::icon("visual");
    QTreeWidgetItem* stage = nullptr;
    std::vector<QTreeWidgetItem*> models;
    for (const Model& model : world.models) {
        if (model.onStage && !stage) {
            root->addChild(stage = newRow(Entity::Kind::Nothing, "", "Stage", theme::icon("stage")));
            stage->setToolTip(
                0, tooltipOf("Scenery for a model that has no world. It is not part of your file."));
            stage->setFlags(Qt::ItemIsEnabled);
        }
        QTreeWidgetItem* top = model.onStage ? stage : root;
        models.push_back(newRow(Entity::Kind::Model, model.id, model.name, modelIcon));
        (model.parent == none ? top : models[model.parent])->addChild(models.back());
    }
    std::vector<QTreeWidgetItem*> links;
    for (const Link& link : world.links) {
        links.push_back(newRow(Entity::Kind::Link, link.id, link.name, linkIcon));
        models[link.model]->addChild(links.back());
        // A link's only visual gets no row of its own, since the link's row represents it.
        for (const Visual& visual :
             link.visuals.size() > 1 && link.element ? std::span(link.visuals) : std::span<const Visual>()) {
            const Entity entity = entityOf(link, visual);
            links.back()->addChild(
                newRow(entity.kind, entity.id, entity.id.substr(link.id.size() + 2), visualIcon));
        }
    }
    for (const Sensor& sensor : world.sensors) {
        QTreeWidgetItem* row = newRow(Entity::Kind::Sensor, sensor.id, sensor.name,
                                      theme::icon(isCamera(sensor) ? "camera" : "sensor"));
        row->setToolTip(0, tooltipOf(sensor.type));
        row->setData(0, Qt::AccessibleDescriptionRole, qt(sensor.type));
        (sensor.link == none ? root : links[sensor.link])->addChild(row);
        for (QTreeWidgetItem* above = row->parent(); above; above = above->parent())
            above->setExpanded(true);
    }
    for (const Light& light : world.lights)
        if (light.element)
            (light.link == none ? root : links[light.link])
                ->addChild(newRow(Entity::Kind::Light, light.id, light.name, theme::icon("light")));
    if (!models.empty() && !world.declared)
        models.front()->setExpanded(true);
}

void ModelTree::takeSelection() {
    if (selecting_)
        return;
    const QScopedValueRollback own(selecting_, true);
    std::vector<Entity> entities;
    for (const QTreeWidgetItem* row : tree_->selectedItems())
        if (!row->isHidden())
            entities.push_back(selectionOf(row));
    workspace_.selectAll(entities);
}

void ModelTree::showSelection() {
    if (selecting_)
        return;
    const QScopedValueRollback own(selecting_, true);
    for (QTreeWidgetItemIterator row(tree_); *row; ++row) {
        const Entity entity = selectionOf(*row);
        (*row)->setSelected(std::ranges::count(workspace_.selections(), entity) > 0);
        if (entity == workspace_.selection() && (*row)->isSelected())
            tree_->setCurrentItem(*row, 0, QItemSelectionModel::NoUpdate);
    }
}

} // namespace rigsight
