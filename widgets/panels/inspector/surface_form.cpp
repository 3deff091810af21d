#include "widgets/panels/inspector/surface_form.h"

#include "core/base/numbers.h"
#include "core/document/document.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/surface_edits.h"
#include "core/model/class_names.h"
#include "core/sensors/params/param.h"
#include "widgets/common/prompts.h"

#include <QPointer>

namespace rigsight {
namespace {

void showShared(FieldEditor& editor, const std::set<std::string>& values, const QString& whenNone,
                const QString& unit = "") {
    editor.setValue(values.size() == 1 ? *values.begin() : std::string());
    editor.findChild<QLineEdit*>()->setPlaceholderText(values.size() > 1 ? "mixed" + unit : whenNone);
}

} // namespace

SurfaceForm::SurfaceForm(Workspace& workspace, std::vector<Entity> entities)
    : Section("Label and temperature"),
      workspace_(workspace),
      entities_(std::move(entities)),
      label_(addField("Label", "The number that segmentation and box cameras report. Clear it to remove it.",
                      [this](const Text& text) { return forEach(setLabel, text); })),
      name_(addField("Class name",
                     "The class name of that label, which is kept in the project file. If the object has no "
                     "label, it gets the label of that name, or a new one.",
                     [this](const Text& text) { return naming(text); })),
      temperature_(addField("Temperature",
                            "In kelvin, or with a unit: 37C. Clear it to remove it. 'red' gives the material "
                            "that hector's camera shows as hot.",
                            [this](const Text& text) { return forEach(setTemperature, text); })),
      emissivity_(addField("Emissivity", "From 0, which only reflects heat, to 1. Bare metal is near 0.1.",
                           [this](const Text& text) { return forEach(setEmissivity, text); })) {
    addRow("", error_);
    connect(&workspace, &Workspace::changed, this, &SurfaceForm::refresh);
    refresh();
}

FieldEditor* SurfaceForm::addField(const QString& title, const std::string& help,
                                   const std::function<std::vector<EditMaker>(const Text&)>& stepsFor) {
    auto* editor = new FieldEditor({.type = ParamType::Text}, title.toLower());
    editor->setToolTip(tooltipOf(help));
    addRow(title, editor)->setToolTip(editor->toolTip());
    connect(editor, &FieldEditor::committed, this, [this, stepsFor](const QString& typed) {
        const auto steps =
            stepsFor(typed.trimmed().isEmpty() ? std::nullopt : Text(typed.trimmed().toStdString()));
        const QPointer alive(this);
        const auto refusal =
            editOrAsk(window(), workspace_, [&](const Document& document, EditConsent consent) {
                return chainEdits(document, steps, consent);
            });
        if (!alive)
            return;
        refresh();
        error_->setText(refusal ? qt(refusal->message) : "");
        error_->setVisible(refusal.has_value());
    });
    return editor;
}

std::vector<EditMaker> SurfaceForm::forEach(Setter setter, const Text& text) const {
    std::vector<EditMaker> steps;
    steps.reserve(entities_.size());
    for (const Entity& entity : entities_)
        steps.emplace_back([=](const Document& document, EditConsent consent) {
            return setter(document, entity, text, consent);
        });
    return steps;
}

std::vector<EditMaker> SurfaceForm::naming(const Text& name) const {
    const bool labelled = labels_.size() == 1 && !labels_.contains("");
    if (!labelled && !name)
        return {};
    const ClassId label = labelled ? static_cast<ClassId>(std::stoi(*labels_.begin()))
                                   : labelForClass(workspace_.world(), *name);
    std::vector<EditMaker> steps =
        labelled ? std::vector<EditMaker>() : forEach(setLabel, std::to_string(label));
    steps.emplace_back(
        [=](const Document& document, EditConsent) { return nameClass(document, label, name.value_or("")); });
    return steps;
}

void SurfaceForm::refresh() {
    error_->hide();
    const World& world = workspace_.world();
    const ClassNames classNames = classNamesOf(world);
    labels_.clear();
    std::set<std::string> names;
    std::set<std::string> temperatures;
    std::set<std::string> emissivities;
    bool signature = false;
    for (const Entity& entity : entities_) {
        if (indexOf(world, entity) == none)
            continue;
        for (const auto& [link, visual] : visualsOf(world, entity)) {
            const auto label = labelOf(world, *link, *visual);
            const Temperature* heat = temperatureOf(world, *link, *visual);
            signature |= heat && !heat->signature.empty();
            emissivities.insert(visual->emissivity == 1 ? "" : formatNumber(visual->emissivity, 5));
            labels_.insert(label ? std::to_string(*label) : "");
            names.insert(label && classNames.contains(*label) ? classNames.at(*label) : "");
            temperatures.insert(heat && heat->signature.empty() ? formatNumber(heat->temperature) + " K"
                                                                : "");
        }
    }
    showShared(*label_, labels_, "none");
    showShared(*name_, names, "none");
    showShared(*emissivity_, emissivities, "1");
    showShared(*temperature_, temperatures,
               signature ? "from a heat signature"
                         : "as the air, " + qt(formatNumber(world.environment.temperature)) + " K",
               "; as 310 K or 37C");
}

} // namespace rigsight
