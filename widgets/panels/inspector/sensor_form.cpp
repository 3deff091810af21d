#include "widgets/panels/inspector/sensor_form.h"

#include "core/base/text.h"
#include "core/document/document.h"
#include "core/edits/draft/format_editor.h"
#include "core/edits/sensors/linked_values.h"
#include "core/io/sensor_reader.h"
#include "core/model/kinematics/placement.h"
#include "core/sensors/kinds.h"
#include "widgets/common/text.h"
#include "widgets/panels/inspector/derived_values_section.h"
#include "widgets/panels/inspector/mount_form.h"
#include "widgets/session/workspace.h"

namespace rigsight {
namespace {

QString groupTitleOf(const Field& field, const Sensor& sensor) {
    const bool repeated =
        sensor.repeats > 1 && kindOf(sensor).inRepeat(field.param->key, 1) != field.param->key;
    return qt(field.param->group) +
           (repeated ? QString(" · %1 %2").arg(qt(kindOf(sensor).repeated)).arg(field.repeat + 1) : "");
}

/// Returns the error for a field that shows its default because the file's value was rejected; otherwise
/// empty.
std::string faultOf(const Field& field, const Sensor& sensor, const Document& document) {
    const auto isAboutIt = [&](const Diagnostic& problem) {
        return problem.severity == Severity::Error && problem.message.find(field.key) != std::string::npos;
    };
    if (!sensor.element || field.param->convert ||
        std::ranges::none_of(document.snapshot().problems, isAboutIt))
        return "";
    const Value* written = placeOf(kindOf(sensor), field, *sensor.element).path.findValue(*sensor.element);
    return written ? "The file's " + inQuotes(written->text) + " cannot be used; this is the default." : "";
}

} // namespace

SensorForm::SensorForm(Workspace& workspace, const Sensor& sensor)
    : ParamForm(workspace), sensorId_(sensor.id), kind_(&kindOf(sensor)), repeats_(sensor.repeats) {
    const Entity entity{Entity::Kind::Sensor, sensor.id};
    // The sensor's own pose comes first only if it is what places the sensor.
    const bool isOffset =
        workspace.world().deviceOf(sensor) || MountForm::movesMoreThan(workspace.world(), entity);
    std::vector<Field> fields = fieldsOf(*kind_, repeats_);
    std::ranges::stable_partition(fields,
                                  [&](const Field& field) { return (field.key == "pose") != isOffset; });
    for (const Field& field : fields)
        if (const char* poseTitle = isOffset ? "Offset within the device" : "Pose";
            hasPlaceFor(workspace.world(), sensor, field.key))
            addField(field.key == "pose" ? poseTitle : groupTitleOf(field, sensor), field);
    addAfter(kind_->findParam("camera/horizontal_fov") ? "camera/horizontal_fov" : "lidar/range/max",
             new DerivedValuesSection(workspace, entity));
    refresh();
}

const Sensor* SensorForm::sensor() const {
    const Sensor* found = workspace.world().findSensor(sensorId_);
    return found && &kindOf(*found) == kind_ && found->repeats == repeats_ ? found : nullptr;
}

std::optional<ParamForm::State> SensorForm::stateOf(const Field& field) const {
    const Sensor* own = sensor();
    if (!own)
        return std::nullopt;
    const Settings shown = workspace.live().shown().settingsOf(*own);
    const Config config(*kind_, shown, field.repeat);
    const Param& param = *field.param;
    return State{effectiveValue(config, param.key), config.stated(param.key),
                 !param.appliesWhen || param.appliesWhen(config),
                 config.stated(param.key) ? "" : faultOf(field, *own, *workspace.document())};
}

EditMaker SensorForm::editOf(const Field& field, const std::optional<std::string>& text) const {
    const std::vector<Assignment> values =
        text ? withLinkedValues(*sensor(), field, *text) : std::vector<Assignment>{{field.key, std::nullopt}};
    return [values, id = sensorId_](const Document& document, EditConsent consent) {
        return editSensor(document, id, values, consent);
    };
}

void SensorForm::tryText(const Field& field, const std::string& text) {
    if (const Sensor* own = sensor()) {
        workspace.live().tryValues(*own, withLinkedValues(*own, field, text));
        showValues(field.key);
    }
}

std::string SensorForm::helpOf(const Field& field) const {
    return ParamForm::helpOf(field) +
           (sensor() ? "\n" + provenanceOf(*workspace.document(), *sensor(), field).text : "");
}

} // namespace rigsight
