#include "widgets/panels/model_tree/tree_rows.h"

#include "core/datasets/frame.h"
#include "core/model/kinematics/kinematic_tree.h"
#include "core/model/world.h"
#include "widgets/common/device_colours.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include "core/text/xml/element.h"
#include <QTreeWidget>

namespace rigsight {
namespace {

using Kind = Entity::Kind;

constexpr int idRole = Qt::UserRole;

/// Adds a row. Its item type encodes the entity's kind.
QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const Entity& entity, const std::string& name,
                        const QIcon& icon) {
    auto* row =
        new QTreeWidgetItem(parent, {qt(name)}, QTreeWidgetItem::UserType + static_cast<int>(entity.kind));
    row->setData(0, idRole, qt(entity.id));
    row->setIcon(0, icon);
    row->setToolTip(0, tooltipOf(name));
    return row;
}

void unfoldAbove(const QTreeWidgetItem* row) {
    for (QTreeWidgetItem* above = row->parent(); above; above = above->parent())
        above->setExpanded(true);
}

class RowBuilder {
public:
    RowBuilder(QTreeWidget& tree, const World& world, const DeviceColours& colours)
        : root_(tree.invisibleRootItem()),
          world_(world),
          colours_(colours),
          models_(world.models.size()),
          links_(world.links.size()),
          deviceOfLink_(world.links.size()),
          children_(world.links.size()) {
        for (const Device& device : world.devices)
            for (const int link : device.links)
                deviceOfLink_[link] = &device;
    }

    void run() {
        std::vector<bool> isRobot(world_.models.size());
        for (int model = 0; std::cmp_less(model, world_.models.size()); ++model)
            isRobot[model] = isStandaloneModel(world_, model);
        for (const Sensor& sensor : world_.sensors)
            if (sensor.link != none)
                isRobot[world_.outermost(world_.links[sensor.link].model)] = true;
        hasRobot_ = std::ranges::count(isRobot, true) > 0;
        for (int model = 0; std::cmp_less(model, world_.models.size()); ++model)
            if (isRobot[world_.outermost(model)])
                addModel(model, root_, true);
        // The user's own additions are not lost among the props of someone else's world.
        for (const bool additions : {true, false})
            for (int model = 0; std::cmp_less(model, world_.models.size()); ++model)
                if (const int top = world_.outermost(model); !isRobot[top] && isInOverlay(top) == additions)
                    addModel(model, additions ? root_ : scenery(world_.models[model].onStage), false);

        addLinks();
        for (const Sensor& sensor : world_.sensors)
            if (!world_.deviceOf(sensor))
                unfoldAbove(addSensor(sensor.link == none ? root_ : links_[sensor.link], sensor));
        for (const Light& light : world_.lights)
            if (light.element)
                addRow(light.link == none ? scenery(false) : links_[light.link], {Kind::Light, light.id},
                       light.name, theme::icon("light"));
    }

private:
    /// Returns the row that holds the props and lights of the world or of the bundled stage.
    QTreeWidgetItem* scenery(bool onStage) {
        if (!onStage && !hasRobot_)
            return root_;
        QTreeWidgetItem*& heading = onStage ? stage_ : props_;
        if (!heading) {
            heading = addRow(root_, {}, onStage ? "Stage" : "World", theme::icon("stage"));
            heading->setToolTip(
                0, tooltipOf(onStage ? "Scenery for a model that has no world. It is not part of your file."
                                     : "The world's props and lights"));
            heading->setFlags(Qt::ItemIsEnabled);
        }
        return heading;
    }

    bool isInOverlay(int index) const {
        const Model& model = world_.models[index];
        const bool isIncluded =
            model.tree != none && world_.trees[model.tree].model == index && world_.trees[model.tree].include;
        const Element* written = (isIncluded ? world_.trees[model.tree].include : model.element).get();
        return world_.overlay && written && written->span.file == world_.overlay->span.file;
    }

    void addModel(int index, QTreeWidgetItem* parent, bool isRobot) {
        const Model& model = world_.models[index];

        models_[index] =
            addRow(model.parent == none ? parent : models_[model.parent], {Kind::Model, model.id}, model.name,
                   model.actor ? theme::icon("person") : modelIcon_);
        models_[index]->setExpanded(isRobot && model.parent == none);
    }

    void addLinks() {
        const std::vector<int> joints = parentJointsOf(world_);
        std::vector<int> roots;
        for (int link = 0; std::cmp_less(link, world_.links.size()); ++link) {
            const int parent = joints[link] == none ? none : world_.joints[joints[link]].parent;
            (parent != none && world_.links[parent].model == world_.links[link].model ? children_[parent]
                                                                                      : roots)
                .push_back(link);
        }
        for (const int link : roots) {
            addLink(models_[world_.links[link].model], link);
            if (!children_[link].empty() && isStandaloneModel(world_, world_.links[link].model))
                links_[link]->setExpanded(true);
        }
        for (int link = 0; std::cmp_less(link, world_.links.size()); ++link)
            addLink(models_[world_.links[link].model], link); // those in a closed loop, which has no root
    }

    void addLink(QTreeWidgetItem* parent, int index) {
        if (links_[index])
            return;
        const Link& link = world_.links[index];
        const Device* device = deviceOfLink_[index];
        if (device && world_.joints[device->joint].child == index)
            parent = addDevice(parent, *device);
        links_[index] = addRow(parent, {Kind::Link, link.id}, link.name, linkIcon_);
        for (const int child : children_[index])
            addLink(links_[index], child);
        // A link's only visual gets no row of its own, since the link's row represents it.
        for (const Visual& visual :
             link.visuals.size() > 1 && link.element ? std::span(link.visuals) : std::span<const Visual>()) {
            const Entity entity = entityOf(link, visual);
            addRow(links_[index], entity, entity.id.substr(link.id.size() + 2), visualIcon_);
        }
    }

    QTreeWidgetItem* addDevice(QTreeWidgetItem* parent, const Device& device) {
        const bool isCameraDevice =
            !device.sensors.empty() && isCamera(world_.sensors[device.sensors.front()]);
        QTreeWidgetItem* row =
            addRow(parent, {Kind::Device, device.id}, device.name,
                   theme::icon(isCameraDevice ? "camera" : "sensor", colours_.of(device.id)));
        row->setToolTip(0, tooltipOf(device.name + (device.preset.empty() ? "" : "\n" + device.preset)));
        row->setData(0, Qt::AccessibleDescriptionRole, qt("device " + device.preset));
        QFont bold = row->font(0);
        bold.setBold(true);
        row->setFont(0, bold);
        for (const int sensor : device.sensors)
            addSensor(row, world_.sensors[sensor]);
        unfoldAbove(row);
        return row;
    }

    QTreeWidgetItem* addSensor(QTreeWidgetItem* parent, const Sensor& sensor) {
        QTreeWidgetItem* row =
            addRow(parent, {Kind::Sensor, sensor.id}, sensor.name,
                   theme::icon(isCamera(sensor) ? "camera" : "sensor", colours_.of(sensor.id)));
        row->setToolTip(0, tooltipOf(sensor.name + "\n" + sensor.type));
        row->setData(0, Qt::AccessibleDescriptionRole, qt(sensor.type));
        return row;
    }

    QTreeWidgetItem* root_;
    const World& world_;
    const DeviceColours& colours_;
    std::vector<QTreeWidgetItem*> models_, links_;
    std::vector<const Device*> deviceOfLink_;
    std::vector<std::vector<int>> children_; ///< Each link's child links in the same model.
    QTreeWidgetItem* stage_ = nullptr;
    QTreeWidgetItem* props_ = nullptr;
    bool hasRobot_ = false;
    QIcon modelIcon_ = theme::icon("model"), linkIcon_ = theme::icon("link"),
          visualIcon_ = theme::icon("visual");
};

} // namespace

void addRowsTo(QTreeWidget& tree, const World& world, const DeviceColours& colours) {
    RowBuilder(tree, world, colours).run();
}

Entity entityOfRow(const QTreeWidgetItem& row) {
    return {static_cast<Kind>(row.type() - QTreeWidgetItem::UserType),
            row.data(0, idRole).toString().toStdString()};
}

std::string rowsKeyOf(const World& world) {
    std::string key;
    const auto addIds = [&](const auto& parts) {
        for (const auto& part : parts)
            key += part.id + '\n';
    };
    addIds(world.models);
    addIds(world.sensors);
    addIds(world.devices);
    addIds(world.lights);
    for (const Link& link : world.links)
        key += link.id + ' ' + std::to_string(link.visuals.size()) + '\n';
    for (const Joint& joint : world.joints)
        key += std::to_string(joint.parent) + '\n';
    return key;
}

} // namespace rigsight
