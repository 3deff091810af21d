#include "core/formats/sensor_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/sdf_pose.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using Places = std::map<std::string, const Element*>;

void readField(Reader& reader, const Element& element, const Field& field, Sensor& sensor, Places& places) {
    const FieldPlace place = placeOf(kindOf(sensor), field, element);
    const Value* value = place.path.findValue(element);
    if (!value || value->text.empty())
        return;
    const Element* holder = places[field.key] = place.path.findElement(element);
    if (field.param->type == ParamType::Pose) {
        sensor.settings[field.key] = readPose(reader, holder).xyzRpy;
        return;
    }
    if (ParsedSetting parsed = parseSetting(*field.param, value->text, place.scale); parsed.value)
        sensor.settings[field.key] = std::move(*parsed.value);
    else
        reader.error(*holder, "value-invalid", parsed.problem);
}

void applyRules(Reader& reader, const Element& element, Sensor& sensor, const Places& places) {
    const SensorKind& kind = kindOf(sensor);
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const Config config(kind, sensor.settings, repeat);
        for (const Rule& rule : kind.rules) {
            const auto finding = rule(config);
            if (!finding)
                continue;
            const Element* culprit = nullptr;
            for (const std::string& key : finding->keys) {
                if (const auto place = places.find(config.storedKey(key)); !culprit && place != places.end())
                    culprit = place->second;
                if (finding->severity == Severity::Error)
                    sensor.settings.erase(config.storedKey(key));
            }
            reader.problems().add({finding->severity, finding->code, reader.at(culprit ? *culprit : element),
                                   finding->message});
        }
    }
}

void warnOfUnapplied(Reader& reader, const Element& element, const SensorKind& kind) {
    for (const std::string& path : kind.unapplied) {
        const Element* stated = findElement(element, path);
        if (!stated || parseNumber(stated->value.text).value_or(0) == 0)
            continue;
        const std::string group = path.substr(0, path.rfind('/'));
        reader.warning(*findElement(element, group), "setting-unapplied",
                       fmt::format("{} is kept in the file, but Rigsight's output leaves it out", group));
    }
}

} // namespace

FieldPlace placeOf(const SensorKind& kind, const Field& field, const Element& sensor) {
    const auto placeAt = [&](const std::string& path, double scale) {
        return FieldPlace{ElementPath::parse(kind.inRepeat(path, field.repeat)).value(), scale};
    };
    for (const Spelling& spelling : field.param->spellings)
        if (!spelling.path.empty())
            if (FieldPlace place = placeAt(spelling.path, spelling.scale); place.path.findValue(sensor))
                return place;
    return placeAt(field.param->usualPath(), 1);
}

Sensor readSensor(Reader& reader, const Element& element, const std::string& scope) {
    Sensor sensor{.name = reader.nameOf(element, "sensor"),
                  .type = std::string(trim(element.attribute("type"))),
                  .element = reader.keep(element),
                  .where = reader.at(element)};
    sensor.id = reader.idFor(element, scope, sensor.name);
    if (sensor.type.empty())
        reader.error(element, "value-invalid",
                     fmt::format("the sensor {} has no type", inQuotes(sensor.name)));
    if (const SensorKind* kind =
            kindForType(sensor.type, std::ranges::any_of(element.children, isClassicPlugin)))
        sensor.kind = kind->name;

    const SensorKind& kind = kindOf(sensor);
    if (!kind.repeated.empty())
        sensor.repeats = std::max(1, static_cast<int>(element.childrenNamed(kind.repeated).size()));
    Places places;
    for (const Field& field : fieldsOf(kind, sensor.repeats))
        readField(reader, element, field, sensor, places);
    applyRules(reader, element, sensor, places);
    warnOfUnapplied(reader, element, kind);
    if (!kind.measure && !sensor.type.empty()) {
        std::vector<std::string> names;
        for (const SensorKind& known : sensorKinds())
            names.push_back(known.name);
        reader.problems().note(
            sensor.where, "sensor-no-preview",
            fmt::format("the sensor {} of type {} is kept in the file but has no preview{}",
                        inQuotes(sensor.name), inQuotes(sensor.type),
                        sensor.kind.empty() ? didYouMean(sensor.type, names) : ""));
    }
    return sensor;
}

} // namespace rigsight
