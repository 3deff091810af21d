#include "core/document/sensor_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/draft.h"
#include "core/document/value_edits.h"
#include "core/formats/sdf_pose.h"
#include "core/formats/sensor_reader.h"
#include "core/sensors/kinds.h"
#include "core/source/encoding.h"
#include "core/source/xml_splices.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// The field with that key, or whose value stands at that path.
std::optional<Field> findField(const Sensor& sensor, const std::string& key) {
    const SensorKind& kind = kindOf(sensor);
    const auto path = ElementPath::parse(key);
    const Value* value = path ? path->findValue(*sensor.element) : nullptr;
    for (const Field& field : fieldsOf(kind, sensor.repeats))
        if (field.key == key || field.param->usualPath() == key ||
            (value && placeOf(kind, field, *sensor.element).path.findValue(*sensor.element) == value))
            return field;
    return std::nullopt;
}

/// xacro respells the numbers and truths that pass through it, and an expression has more digits than
/// anyone types.
bool readsAs(const std::string& read, const std::string& wanted) {
    const auto numbers = parseNumbers(read);
    const auto wantedNumbers = parseNumbers(wanted);
    if (numbers && wantedNumbers)
        return std::ranges::equal(*numbers, *wantedNumbers, nearlyEqual);
    return read == wanted || (parseBool(read) && parseBool(read) == parseBool(wanted));
}

class SensorEditor {
public:
    SensorEditor(Draft& draft, std::string_view sensorId, EditConsent consent)
        : draft_(draft), id_(sensorId), consent_(consent) {}

    void assign(const Assignment& assignment) {
        const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' ' && !isSpace(c); };
        if (assignment.text &&
            (!isUtf8(*assignment.text) || std::ranges::any_of(*assignment.text, isControl)))
            throw Failure(sensor().where, "value-invalid",
                          fmt::format("the value for {} holds characters that XML cannot", assignment.key));
        const auto field = findField(sensor(), assignment.key);
        if (!field)
            return assignOutsideTable(assignment);
        if (assignment.text)
            set(*field, *assignment.text);
        else
            unset(*field);
    }

    /// xacro may retype a value on its way, and two values may come from one place.
    void checkAllTook() const {
        for (const auto& [key, wanted] : wanted_) {
            const Value* value = wanted.path.findValue(element());
            if (!value || !(wanted.exact ? value->text == wanted.text : readsAs(value->text, wanted.text)))
                throw Failure(sensor().where, "edit-ineffective",
                              fmt::format("{} cannot be {} where its value comes from: it would read as {}",
                                          key, inQuotes(wanted.text), inQuotes(value ? value->text : "")));
        }
    }

private:
    struct Wanted {
        ElementPath path;
        std::string text;
        bool exact = false; ///< Letter for letter, even where it looks like a number.
    };

    /// Valid until the draft's next step.
    const Sensor& sensor() const {
        const Sensor* found = draft_.world().findSensor(id_);
        if (!found)
            throw Failure({}, "sensor-unknown", fmt::format("no sensor is named {}", inQuotes(id_)));
        return *found;
    }
    const Element& element() const { return *sensor().element; }
    FieldPlace placeFor(const Field& field) const { return placeOf(kindOf(sensor()), field, element()); }

    std::vector<Field> companionsOf(const Field& field) const {
        std::vector<Field> fields = fieldsOf(kindOf(sensor()), sensor().repeats);
        std::erase_if(fields, [&](const Field& other) {
            return field.param->together.empty() || other.param->together != field.param->together ||
                   other.repeat != field.repeat;
        });
        return fields;
    }

    void set(const Field& field, const std::string& typed) {
        const std::string text = withoutUnits(*field.param, typed);
        const ParsedSetting parsed = parseSetting(*field.param, text);
        if (!parsed.value)
            throw Failure(draft_.sources().locate(placeFor(field).path.walk(element()).back()->span),
                          "value-invalid", parsed.problem);

        // Gazebo fills a partial group with fixed numbers, so the rest are pinned at what they are now.
        const Settings before = sensor().settings;
        const Config config(kindOf(sensor()), before, field.repeat);
        const std::vector<Field> companions = companionsOf(field);
        if (std::ranges::none_of(companions, [&](const Field& other) { return before.contains(other.key); }))
            for (const Field& other : companions)
                write(other, formatNumber(config.number(other.param->key), 8));
        write(field, spelledForFile(*field.param, text, *parsed.value));
    }

    /// Gazebo minds letter case in a choice, so only an exact spelling is kept as typed.
    static std::string spelledForFile(const Param& param, const std::string& text, const Setting& value) {
        const auto exact = [&](const Choice& choice) { return std::ranges::count(choice.aliases, text) > 0; };
        if (param.type == ParamType::Choice && std::ranges::none_of(param.choices, exact))
            return formatSetting(value);
        const bool plainWhole = text.find_first_not_of("0123456789") == std::string::npos;
        return param.type == ParamType::Integer && !plainWhole ? formatSetting(value) : text;
    }

    void write(const Field& field, std::string text) {
        const FieldPlace place = placeFor(field);
        if (place.scale != 1)
            text = formatNumber(parseNumber(text).value() / place.scale, 8);
        if (const Element* pose = place.path.findElement(element());
            pose && field.param->type == ParamType::Pose)
            text = poseTextFor(*pose, text);
        setAt(field.key, {place.path, text, field.param->type == ParamType::Text});
    }

    void unset(const Field& field) {
        std::vector<Field> fields = companionsOf(field);
        fields.push_back(field);
        for (const Field& each : fields)
            unsetAt(each.key, placeFor(each).path);
    }

    void assignOutsideTable(const Assignment& assignment) {
        const auto path = ElementPath::parse(assignment.key);
        if (!path || path->steps.empty() || !path->findValue(element())) {
            std::vector<std::string> keys;
            for (const Field& field : fieldsOf(kindOf(sensor()), sensor().repeats))
                keys.push_back(field.key);
            throw Failure(sensor().where, "param-unknown",
                          fmt::format("the sensor {} has no parameter {}{}", inQuotes(sensor().name),
                                      inQuotes(assignment.key), didYouMean(assignment.key, keys)));
        }
        if (assignment.text)
            setAt(assignment.key, {*path, std::string(trim(*assignment.text))});
        else
            unsetAt(assignment.key, *path);
    }

    void setAt(const std::string& key, const Wanted& wanted) {
        draft_.landOn(landingsFor(draft_.sources(), element(), wanted.path, wanted.text), id_, wanted.path,
                      consent_);
        wanted_[key] = wanted;
    }

    void unsetAt(const std::string& key, const ElementPath& path) {
        draft_.landOn({{splicesToUnset(draft_.sources(), element(), path)}}, id_, path, consent_);
        wanted_.erase(key);
    }

    Draft& draft_;
    std::string id_;
    EditConsent consent_;
    std::map<std::string, Wanted> wanted_;
};

std::string labelFor(const Document& document, std::string_view sensorId,
                     const std::vector<Assignment>& assignments) {
    const Sensor* sensor = document.world().findSensor(sensorId);
    const auto field =
        sensor && assignments.size() == 1 ? findField(*sensor, assignments[0].key) : std::nullopt;
    if (!field)
        return "Change sensor";
    return (assignments[0].text ? "Change " : "Reset ") + toLower(field->param->label);
}

} // namespace

Edit editSensor(const Document& document, std::string_view sensorId,
                const std::vector<Assignment>& assignments, EditConsent consent) {
    Draft draft(document, labelFor(document, sensorId, assignments));
    SensorEditor editor(draft, sensorId, consent);
    for (const Assignment& assignment : assignments)
        editor.assign(assignment);
    editor.checkAllTook();
    if (const auto errors = draft.newErrors(); !errors.empty())
        throw Failure(errors.front());
    return draft.edit();
}

std::optional<Settings> trialSettings(const Sensor& sensor, const std::vector<Assignment>& assignments) {
    Settings settings = sensor.settings;
    for (const Assignment& assignment : assignments) {
        const auto field = findField(sensor, assignment.key);
        if (!field || !assignment.text)
            return std::nullopt;
        ParsedSetting parsed = parseSetting(*field->param, withoutUnits(*field->param, *assignment.text));
        if (!parsed.value)
            return std::nullopt;
        settings[field->key] = std::move(*parsed.value);
    }
    const SensorKind& kind = kindOf(sensor);
    for (int repeat = 0; repeat < sensor.repeats; ++repeat)
        for (const Rule& rule : kind.rules)
            if (const auto finding = rule({kind, settings, repeat});
                finding && finding->severity == Severity::Error)
                return std::nullopt;
    return settings;
}

} // namespace rigsight
