#include "widgets/panels/inspector/derived_values_section.h"

#include "core/analysis/sensor_facts.h"
#include "core/base/numbers.h"
#include "core/model/world.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "widgets/common/preferences.h"
#include "widgets/panels/inspector/number_editor.h"

namespace rigsight {
namespace {

using Facts = std::vector<std::pair<QString, QString>>;

Facts factsOfLink(const World& world, int index) {
    const Link& link = world.links[index];
    Facts facts{{"Visuals", QString::number(link.visuals.size())},
                {"Collisions", QString::number(link.collisions.size())}};
    if (link.inertial)
        facts.emplace_back("Mass", qt(formatNumber(link.inertial->mass, 6)) + " kg");
    for (const Joint& joint : world.joints)
        if (joint.child == index)
            facts.emplace_back(
                "Joint",
                qt(joint.name +
                   (joint.leader == none ? "" : ", which mimics " + world.joints[joint.leader].name)));
    if (link.lumpedInto != none)
        facts.emplace_back("In Gazebo", "merged into " + qt(world.links[link.lumpedInto].name));
    return facts;
}

Facts factsOf(const World& world, const Entity& entity) {
    const int index = indexOf(world, entity);
    Facts facts;
    if (index != none && entity.kind == Entity::Kind::Model)
        facts = {{"Links", QString::number(std::ranges::count(world.links, index, &Link::model))}};
    if (index != none && entity.kind == Entity::Kind::Link)
        facts = factsOfLink(world, index);
    if (index != none && entity.kind == Entity::Kind::Sensor &&
        world.gazeboIdOf(world.sensors[index]) != entity.id)
        facts.emplace_back("In Gazebo",
                           "merged onto " +
                               qt(world.links[world.links[world.sensors[index].link].lumpedInto].name));
    for (const Plugin& plugin : world.plugins)
        if (plugin.owner == entity.id)
            facts.emplace_back("Plugin", qt(plugin.filename));
    return facts;
}

} // namespace

DerivedValuesSection::DerivedValuesSection(Workspace& workspace, Entity entity)
    : Section(entity.kind == Entity::Kind::Sensor ? "Derived values" : "About"),
      workspace_(workspace),
      entity_(std::move(entity)),
      distance_(preference("distance", 2).toDouble()) {
    if (const Sensor* sensor = workspace.selectedSensor();
        sensor && (hasLens(kindOf(*sensor)) || kindOf(*sensor).fan))
        addDistance();
    connect(&workspace, &Workspace::changed, this, &DerivedValuesSection::refresh);
    connect(&workspace.live(), &LiveView::trialChanged, this, &DerivedValuesSection::refresh);
    refresh();
}

void DerivedValuesSection::addDistance() {
    auto* editor = new NumberEditor("fact distance", {.unit = Unit::Metre, .slider = {0.1, 10}});
    editor->setToolTip("Used only for the figures below; no file changes");
    editor->setValue(distance_);
    addRow("At a distance", editor);
    const auto take = [this](const QString& text) {
        if (const double metres = parseQuantity(text.toStdString(), Unit::Metre).value_or(0);
            metres > 0 && metres < 1e6)
            distance_ = metres;
        refresh();
    };
    connect(editor, &NumberEditor::tried, this, take);
    connect(editor, &NumberEditor::committed, this, [this, take, editor](const QString& text) {
        take(text);
        editor->setValue(distance_);
        setPreference("distance", distance_);
    });
}

void DerivedValuesSection::refresh() {
    const World& world = workspace_.world();
    Facts facts;
    if (const Sensor* sensor = entity_.kind == Entity::Kind::Sensor ? world.findSensor(entity_.id) : nullptr)
        for (const auto& [name, value] :
             derivedFactsOf(world, workspace_.live().shownSensor(*sensor), distance_))
            facts.emplace_back(qt(name), qt(value));
    std::ranges::copy(factsOf(world, entity_), std::back_inserter(facts));
    while (rows_.size() < facts.size()) {
        auto* value = new ElidedLabel("", "", Qt::ElideMiddle);
        QLabel* name = addRow(" ", value);
        name->setForegroundRole(QPalette::PlaceholderText);
        name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        name->setAlignment(Qt::AlignTop);
        rows_.emplace_back(name, value);
    }
    for (size_t i = 0; const auto& [name, value] : rows_) {
        name->setVisible(i < facts.size());
        value->setVisible(i < facts.size());
        if (i < facts.size()) {
            name->setText(facts[i].first);
            value->setText(facts[i].second);
        }
        ++i;
    }
}

} // namespace rigsight
