#include "widgets/inspector/inspector.h"

#include "core/base/numbers.h"
#include "core/sensors/kinds.h"
#include "core/world/class_names.h"
#include "widgets/inspector/sensor_form.h"
#include "widgets/text.h"
#include "widgets/workspace.h"

#include <QFileInfo>
#include <QFormLayout>

namespace rigsight {
namespace {

using Facts = std::vector<std::pair<QString, QString>>;

void addHeading(QVBoxLayout& layout, const std::string& name, const QString& what,
                const SourceLocation& where) {
    layout.addWidget(wrappedLabel(qt(name), "title"));
    QLabel* place = wrappedLabel(
        QString("%1 · %2:%3").arg(what, QFileInfo(qt(where.file)).fileName()).arg(where.line), "muted");
    place->setToolTip(tooltipOf(where.file));
    layout.addWidget(place);
}

void addFacts(QVBoxLayout& layout, const Pose& pose, const Facts& facts) {
    const auto values = xyzRpyOf(pose);
    const auto three = [&](size_t first, double scale) {
        QStringList words;
        for (size_t i = first; i < first + 3; ++i)
            words << qt(formatNumber(std::round(values[i] * scale * 1000) / 1000, 6));
        return words.join(", ");
    };
    auto* form = new QFormLayout;
    form->addRow(plainLabel("Position", "muted"), plainLabel(three(0, 1) + " m"));
    form->addRow(plainLabel("Roll, pitch, yaw", "muted"), plainLabel(three(3, 1 / degree) + "°"));
    for (const auto& [name, value] : facts)
        form->addRow(plainLabel(name, "muted"), wrappedLabel(value));
    layout.addSpacing(10);
    layout.addLayout(form);
}

void describeModel(QVBoxLayout& layout, const World& world, const Model& model) {
    addHeading(layout, model.name, model.onStage ? "Stage prop" : "Model", model.where);
    Facts facts{{"Links", QString::number(
                              std::ranges::count(world.links, &model - world.models.data(), &Link::model))}};
    if (model.label)
        facts.emplace_back("Label",
                           QString("%1 %2").arg(*model.label).arg(qt(classNamesOf(world)[*model.label])));
    addFacts(layout, model.worldFromModel, facts);
}

void describeLink(QVBoxLayout& layout, const World& world, const Link& link) {
    addHeading(layout, link.name, "Link", link.where);
    Facts facts{{"Visuals", QString::number(link.visuals.size())},
                {"Collisions", QString::number(link.collisions.size())}};
    if (link.inertial)
        facts.emplace_back("Mass", qt(formatNumber(link.inertial->mass, 6)) + " kg");
    for (const Joint& joint : world.joints)
        if (joint.child == &link - world.links.data())
            facts.emplace_back("Joint",
                               qt(joint.name + ", on " +
                                  (joint.parent == none ? "the world" : world.links[joint.parent].name)));
    addFacts(layout, link.modelFromLink, facts);
}

} // namespace

Inspector::Inspector(Workspace& workspace) : workspace_(workspace) {
    setObjectName("inspector");
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    connect(&workspace, &Workspace::selectionChanged, this, &Inspector::rebuild);
    rebuild();
}

void Inspector::rebuild() {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(12, 8, 6, 12);
    layout->setSpacing(2);
    const World& world = workspace_.world();
    const auto& [kind, id] = workspace_.selection();
    const auto model = std::ranges::find(world.models, id, &Model::id);
    const auto link = std::ranges::find(world.links, id, &Link::id);
    if (const Sensor* sensor = workspace_.selectedSensor()) {
        addHeading(*layout, sensor->name, qt(sensor->kind.empty() ? sensor->type : kindOf(*sensor).title),
                   sensor->where);
        if (!kindOf(*sensor).measure)
            layout->addWidget(wrappedLabel(
                "This kind of sensor has no preview. Its other settings stay in the file as they are.",
                "muted"));
        layout->addWidget(new SensorForm(workspace_, *sensor));
    } else if (kind == Selection::Kind::Model && model != world.models.end()) {
        describeModel(*layout, world, *model);
    } else if (kind == Selection::Kind::Link && link != world.links.end()) {
        describeLink(*layout, world, *link);
    } else {
        layout->addWidget(wrappedLabel("Select a sensor to tune it.", "muted"));
    }
    layout->addStretch();
    // The old form may be the sender of the signal that is running now.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(page);
}

} // namespace rigsight
