#include "widgets/panels/inspector/light_form.h"

#include "core/base/numbers.h"
#include "core/document/document.h"
#include "core/edits/scene/light_edits.h"
#include "core/text/xml/element_path.h"
#include "widgets/common/text.h"
#include "widgets/session/workspace.h"

#include <QColorDialog>
#include <QLineEdit>

namespace rigsight {

namespace {

QColor colourIn(const QLineEdit& box) {
    const std::vector<double> parts = parseNumbers(box.text().toStdString()).value_or(std::vector<double>());
    const auto part = [&](size_t i) {
        return i < parts.size() ? static_cast<float>(std::clamp(parts[i], 0.0, 1.0)) : 0;
    };
    return QColor::fromRgbF(part(0), part(1), part(2));
}

void addSwatch(QLineEdit& box) {
    QAction* swatch = box.addAction(QIcon(), QLineEdit::TrailingPosition);
    swatch->setToolTip("Pick a colour");
    QObject::connect(&box, &QLineEdit::textChanged, swatch, [&box, swatch] {
        QPixmap patch(32, 32);
        patch.fill(colourIn(box));
        swatch->setIcon(patch);
    });
    QObject::connect(swatch, &QAction::triggered, &box, [&box] {
        const QColor picked = QColorDialog::getColor(colourIn(box), box.window());
        if (!picked.isValid())
            return;
        box.setText(
            qt(formatNumbers(std::array<double, 4>{picked.redF(), picked.greenF(), picked.blueF(), 1}, 3)));
        box.setModified(true);
        Q_EMIT box.editingFinished();
    });
}

} // namespace

LightForm::LightForm(Workspace& workspace, Entity light) : ParamForm(workspace), light_(std::move(light)) {
    for (const Param& param : lightParams())
        addField(qt(param.group), {&param, 0, param.key});
    for (const char* key : {"diffuse", "specular"})
        addSwatch(*findChild<QLineEdit*>(key));
    refresh();
}

std::optional<ParamForm::State> LightForm::stateOf(const Field& field) const {
    const int index = indexOf(workspace.world(), light_);
    if (index == none || !workspace.world().lights[index].element)
        return std::nullopt;
    const Light& light = workspace.world().lights[index];
    const std::string& group = field.param->group;
    const bool idle = (group == "Spot" && light.type != Light::Type::Spot) ||
                      (group == "Attenuation" && light.type == Light::Type::Directional) ||
                      (field.key == "direction" && light.type == Light::Type::Point);
    return State{valueOfLight(*light.element, *field.param),
                 ElementPath::parse(field.key).value().findValue(*light.element) != nullptr, !idle};
}

EditMaker LightForm::editOf(const Field& field, const std::optional<std::string>& text) const {
    return
        [light = light_, value = Assignment{field.key, text}](const Document& document, EditConsent consent) {
            return editLight(document, light, {value}, consent);
        };
}

} // namespace rigsight
