#include "core/edits/sensors/sensor_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/draft/format_editor.h"
#include "core/edits/draft/value_edits.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/io/sensor_reader.h"
#include "core/porting/sensor_plugins.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/sensors/noise/gps_noise.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Finds a field by its key or by the path of its value. Returns nullopt if there is none.
std::optional<Field> findField(const Sensor& sensor, const std::string& key) {
    const SensorKind& kind = kindOf(sensor);
    const auto path = ElementPath::parse(key);
    const Value* value = path ? path->findValue(*sensor.element) : nullptr;
    for (const Field& field : fieldsOf(kind, sensor.repeats))
        if (field.key == key || field.param->usualPath() == key ||
            (!key.empty() && std::ranges::count(field.param->spellings, key, &Spelling::path) > 0) ||
            (value && placeOf(kind, field, *sensor.element).path.findValue(*sensor.element) == value))
            return field;
    return std::nullopt;
}

/// A Gazebo Classic plugin states its own principal point and focal length. Returns assignments that update
/// these after an edit, for the values that matched the image before it.
std::vector<Assignment> pluginValuesFollowingLens(const World& before, const World& after,
                                                  std::string_view id) {
    const Sensor* old = before.findSensor(id);
    const Sensor* now = after.findSensor(id);
    const Element* plugin = old && now && hasLens(kindOf(*old)) ? now->element->child("plugin") : nullptr;
    const PluginType* type = plugin ? pluginTypeOf(*plugin, generationOf(after)) : nullptr;
    if (!type || type->family != "camera")
        return {};
    const auto was = lensValuesOf(*old, type->generation);
    std::vector<Assignment> values;
    for (size_t i = 0; const auto& [role, text] : lensValuesOf(*now, type->generation)) {
        const std::string key = "plugin/" + type->withRole(role)->param.key;
        const Value* stated = pathOf(key).findValue(*now->element);
        const std::string& oldText = was.at(i++).second;
        if (stated && text != oldText && stated->origins.size() == 1 &&
            stated->origins[0].kind == Origin::Kind::Literal &&
            parseNumber(stated->text) == parseNumber(oldText))
            values.push_back({key, text});
    }
    return values;
}

class SensorEditor {
public:
    SensorEditor(Draft& draft, std::string_view sensorId) : draft_(draft), id_(sensorId) {}

    void assign(const Assignment& assignment) {
        const auto field = findField(sensor(), assignment.key);
        if (!field)
            return assignOutsideTable(assignment);
        if (assignment.text)
            set(*field, *assignment.text);
        else
            unset(*field);
    }

    bool isConverted(const Assignment& assignment) const {
        const auto field = findField(sensor(), assignment.key);
        return field && field->param->convert;
    }

    void remarkIfIdle(const Assignment& assignment) const {
        const auto field = findField(sensor(), assignment.key);
        if (assignment.text && field && field->param->appliesWhen &&
            !field->param->appliesWhen({kindOf(sensor()), sensor().settings, field->repeat}))
            draft_.remark(field->key + " has no effect with the sensor's other settings as they are");
    }

    /// Checks that every value reads back as assigned. xacro may change a value's type, and two values may
    /// share one source.
    void checkAllTook() const {
        for (const auto& [key, wanted] : wanted_) {
            const Value* value = wanted.path.findValue(element());
            if (!value || !(wanted.exact ? value->text == wanted.text : readsAs(value, wanted.text)))
                throw Failure(sensor().where, "edit-ineffective",
                              fmt::format("{} cannot be {} where its value comes from: it would read as {}",
                                          key, inQuotes(wanted.text), inQuotes(value ? value->text : "")));
        }
    }

private:
    struct Wanted {
        ElementPath path;
        std::string text;
        /// If true, the text must match exactly, even if it looks like a number.
        bool exact = false;
    };

    /// Returns the sensor being edited. The reference is valid until the draft's next step.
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
        const Setting parsed = requireSetting(
            *field.param, text, draft_.locate(placeFor(field).path.walk(element()).back()->span));

        if (field.param->convert) {
            const double number = std::get<double>(parsed);
            if (hasLens(kindOf(sensor())))
                checkConverts(field, number);
            for (const auto& [key, value] :
                 field.param->convert({kindOf(sensor()), sensor().settings, field.repeat}, number))
                set(findField(sensor(), kindOf(sensor()).inRepeat(key, field.repeat)).value(),
                    std::holds_alternative<double>(value) ? formatNumber(std::get<double>(value), 8)
                                                          : formatSetting(value));
            return;
        }
        // Gazebo completes a partly stated group with fixed defaults, so the group's other values are written
        // too.
        const Settings before = sensor().settings;
        const Config config(kindOf(sensor()), before, field.repeat);
        const std::vector<Field> companions = companionsOf(field);
        if (std::ranges::none_of(companions, [&](const Field& other) { return before.contains(other.key); }))
            for (const Field& other : companions)
                write(other, formatNumber(config.number(other.param->key), 8));
        if (isHorizontalGpsLength(field.key) && generationOf(draft_.world()) == Generation::Sim) {
            draft_.remark("Gazebo Sim takes a GPS's horizontal noise in degrees, so it is written in those");
            write(field, formatNumber(std::get<double>(parsed) / metresPerDegree, 9));
        } else {
            write(field, spelledForFile(*field.param, text, parsed));
        }
        if (const auto& [key, value] = field.param->needs;
            !key.empty() && config.value(key) == kindOf(sensor()).findParam(key)->initial)
            write(findField(sensor(), key).value(), value);
    }

    /// Checks the range of a value that is stored as a field of view, using the narrowest and widest angles.
    void checkConverts(const Field& field, double value) const {
        Settings trial = sensor().settings;
        const Config config(kindOf(sensor()), trial, field.repeat);
        std::erase_if(
            trial, [](const auto& entry) { return entry.first.find("/intrinsics/") != std::string::npos; });
        const auto at = [&](double angle) {
            trial[config.storedKey("camera/horizontal_fov")] = angle;
            return config.number(field.param->key);
        };
        const auto [low, high] = std::minmax({at(0.001), at(2 * lensProjectionOf(config).widest)});
        const Unit unit = field.param->unit;
        if (value < low || value > high)
            throw Failure(
                sensor().where, "value-invalid",
                fmt::format("{0} is {1} {4}, which is not from {2} to {3} {4} for this lens and size",
                            field.key, formatNumber(toShown(value, unit), 6),
                            formatNumber(toShown(low, unit), 3), formatNumber(toShown(high, unit), 5),
                            shownSymbolOf(unit)));
    }

    /// Returns the text to write. Gazebo's choices are case-sensitive, so only an exact spelling is kept as
    /// typed.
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
        // An attribute that other values need, such as a noise's type, is added and removed together with its
        // element.
        const std::string& needed = field.param->needs.first;
        const std::string& attribute = needed.empty() ? field.key : needed;
        if (const auto owner = findField(sensor(), attribute); attribute.ends_with("/@type")) {
            ElementPath path = placeFor(owner.value()).path;
            path.attribute.clear();
            const Element* holder = path.findElement(element());
            if (holder &&
                (needed.empty() || (holder->children.size() == 1 && sensor().settings.contains(field.key))))
                return unsetAt(field.key, path);
        }
        std::vector<Field> fields = companionsOf(field);
        fields.push_back(field);
        for (const Field& each : fields)
            unsetAt(each.key, placeFor(each).path);
    }

    void assignOutsideTable(const Assignment& assignment) {
        const auto path = ElementPath::parse(assignment.key);
        const Element* plugin =
            path && path->steps.size() > 1 ? path->steps.front().findIn(element()) : nullptr;
        const PluginType* type = plugin ? pluginTypeOf(*plugin, generationOf(draft_.world())) : nullptr;
        const PluginParam* row =
            type ? type->withKey(assignment.key.substr(assignment.key.find('/') + 1)) : nullptr;
        if (row && assignment.text) {
            const std::string text = withoutUnits(row->param, trim(*assignment.text));
            requireSetting(row->param, text, sensor().where);
            return setAt(assignment.key, {*path, text});
        }
        if (!row && (!path || path->steps.empty() || !path->findValue(element()))) {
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
        for (const auto& [place, text] : asWritten(key, wanted.path, wanted.text))
            draft_.set(place, text);
        wanted_[key] = wanted;
    }

    void unsetAt(const std::string& key, const ElementPath& path) {
        if (path.findValue(element()))
            for (const auto& entry : asWritten(key, path, ""))
                draft_.unset(entry.first);
        wanted_.erase(key);
    }

    /// Returns the places and texts to write: just `path` and `text`, unless the sensor uses the pre-1.0
    /// syntax.
    std::vector<std::pair<Place, std::string>> asWritten(const std::string& key, const ElementPath& path,
                                                         const std::string& text) const {
        const Place own{{Entity::Kind::Sensor, id_}};
        const Element& written = *sensor().written;
        if (!isLegacySensor(written))
            return {{{own.entity, path}, text}};
        std::vector<std::pair<Place, std::string>> places;
        for (const LegacyValue& value : legacyValues(written, path.tags(), text))
            places.emplace_back(own.below(value.path), value.text);
        // A legacy controller's settings keep their source text, so they are found by their spans.
        if (const Element* setting = path.findElement(element());
            places.empty() && setting && path.attribute.empty())
            forEachElement(written, [&](const Element& old) {
                if (old.span == setting->span && path.tags().starts_with("plugin/"))
                    places.emplace_back(Place{own.entity, pathTo(written, old)}, text);
            });
        if (places.empty())
            throw Failure(sensor().where, "param-unknown",
                          fmt::format("the pre-1.0 syntax of <{}> has no place for {}", written.name, key));
        return places;
    }

    Draft& draft_;
    std::string id_;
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

Setting requireSetting(const Param& param, std::string_view text, const SourceLocation& where) {
    ParsedSetting parsed = parseSetting(param, text);
    if (!parsed.value)
        throw Failure(where, "value-invalid", parsed.problem);
    return std::move(*parsed.value);
}

void assignValues(Draft& draft, std::string_view sensorId, const std::vector<Assignment>& assignments) {
    if (const Entity sensor{Entity::Kind::Sensor, std::string(sensorId)};
        const FormatEditor* editor = formatEditorFor(draft.world(), sensor))
        return editor->assign(draft, sensor, assignments);
    SensorEditor editor(draft, sensorId);
    const std::shared_ptr<const World> before = draft.snapshot().world;
    // Converted values are assigned last, since an angle, for example, may be computed from the new image
    // size.
    for (const bool converted : {false, true})
        for (const Assignment& assignment : assignments)
            if (editor.isConverted(assignment) == converted)
                editor.assign(assignment);
    for (const Assignment& value : pluginValuesFollowingLens(*before, draft.world(), sensorId))
        editor.assign(value);
    editor.checkAllTook();
    for (const Assignment& assignment : assignments)
        editor.remarkIfIdle(assignment);
}

Edit editSensor(const Document& document, std::string_view sensorId,
                const std::vector<Assignment>& assignments, EditConsent consent) {
    return Draft::make(document, labelFor(document, sensorId, assignments), consent,
                       [&](Draft& draft) { assignValues(draft, sensorId, assignments); });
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
        if (const auto& convert = field->param->convert) {
            for (const auto& [key, value] :
                 convert({kindOf(sensor), settings, field->repeat}, std::get<double>(*parsed.value)))
                settings[kindOf(sensor).inRepeat(key, field->repeat)] = value;
        } else {
            settings[field->key] = std::move(*parsed.value);
        }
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
