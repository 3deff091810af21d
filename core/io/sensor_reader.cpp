#include "core/io/sensor_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/model/world.h"
#include "core/sensors/hector/hector_thermal.h"
#include "core/sensors/kinds.h"
#include "core/sensors/noise/gps_noise.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using Places = std::map<std::string, const Element*>;

void readField(Reader& reader, const Element& element, const Field& field, Sensor& sensor, Places& places) {
    const FieldPlace place = placeOf(kindOf(sensor), field, element);
    const Value* value = place.path.findValue(element);
    if (!value || value->text.empty() || field.param->convert)
        return;
    const Element* holder = places[field.key] = place.path.findElement(element);
    if (field.param->type == ParamType::Pose) {
        sensor.settings[field.key] = readPose(reader, holder).xyzRpy;
        return;
    }
    std::string text = value->text;
    if (const auto number = parseNumber(text);
        field.param->type == ParamType::Integer && number && std::trunc(*number) != *number) {
        text = formatNumber(std::trunc(*number));
        reader.problems().note(
            reader.at(*holder), "value-truncated",
            fmt::format("{} is {}; Gazebo and Rigsight read it as {}", field.key, value->text, text));
    }
    if (const auto number = parseNumber(text); number && isHorizontalGpsLength(field.key) &&
                                               isInDegrees(*number) &&
                                               std::ranges::none_of(element.children, isClassicPlugin))
        text = formatNumber(*number * metresPerDegree, 6);
    if (ParsedSetting parsed = parseSetting(*field.param, text, place.scale); parsed.value)
        sensor.settings[field.key] = std::move(*parsed.value);
    // Gazebo Classic also falls back to the default format if a camera's is invalid.
    else if (field.key.ends_with("image/format"))
        reader.warning(*holder, "value-invalid", parsed.problem + "; the default is used");
    else
        reader.error(*holder, "value-invalid", parsed.problem);
}

void applyRules(Reader& reader, const Element& element, Sensor& sensor, const Places& places) {
    const SensorKind& kind = kindOf(sensor);
    const bool classic = std::ranges::any_of(element.children, isClassicPlugin);
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const Config config(kind, sensor.settings, repeat);
        for (const Rule& rule : kind.rules) {
            auto finding = rule(config);
            if (!finding)
                continue;
            if (finding->code == "distortion-folds" && (classic || reader.world().environment.ogre1)) {
                finding->severity = Severity::Warning;
                finding->message +=
                    classic ? ". Gazebo Classic measures distortion in image widths, not focal lengths, so "
                              "it may work there"
                            : ". The ogre engine zooms in to hide a barrel's border, so it may work there";
            }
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

/// Reads the IMU noise of SDF 1.5 and earlier, in which the three axes of each instrument share one model.
void readSharedImuNoise(Reader& reader, Sensor& sensor, Places& places) {
    const Element* noise = findElement(*sensor.element, "imu/noise");
    if (!noise || noise->childText("type") == "none")
        return;
    for (const auto& [old, instrument] :
         {std::pair{"rate", "angular_velocity"}, {"accel", "linear_acceleration"}})
        for (const std::string name : {"mean", "stddev", "bias_mean", "bias_stddev"}) {
            const Element* stated = findElement(*noise, fmt::format("{}/{}", old, name));
            places[fmt::format("imu/noise/{}/{}", old, name)] = stated;
            const double value =
                reader.number(stated, "", 0, name.ends_with("mean") ? Reader::anySize : Reader::notNegative);
            for (const char axis : value == 0 ? "" : std::string_view("xyz")) {
                const std::string holder = fmt::format("imu/{}/{}/noise/", instrument, axis);
                sensor.settings.emplace(holder + "@type", std::string("gaussian"));
                sensor.settings.emplace(holder + name, value);
            }
        }
}

/// Reports decimal commas in the values that no parameter describes, such as the angles of a DVL's beams.
void reportCommasOutside(Reader& reader, const Element& element, const Places& places) {
    if (hasDecimalComma(element.value.text) &&
        std::ranges::count(places, &element, &Places::value_type::second) == 0)
        reader.reportDecimalComma(element);
    for (const Element& child : element.children)
        if (!isPlugin(child))
            reportCommasOutside(reader, child, places);
}

void warnOfUnknownSettings(Reader& reader, const Element& element, const SensorKind& kind) {
    forEachElement(element, [&](const Element& own) {
        if (const std::string& space = own.attribute("xmlns:rigsight");
            space.starts_with("urn:rigsight:") && space != ownNamespace)
            reader.warning(
                own, "version-unknown",
                fmt::format(
                    "<{}> is from a later Rigsight; what this one does not know is kept but not applied",
                    own.name));
    });
    std::vector<std::string> known;
    known.reserve(kind.params.size());
    for (const Param& param : kind.params)
        known.push_back(param.path.substr(param.path.find('/') + 1));
    for (const Element* camera : element.childrenNamed("camera"))
        for (const Element& own : camera->children)
            for (const Element& setting : own.children)
                if (const std::string path = own.name + "/" + setting.name;
                    own.name.starts_with(ownPrefix) && std::ranges::count(known, path) == 0)
                    reader.warning(
                        setting, "param-unknown",
                        fmt::format("a {} has no setting {}{}", kind.name, path, didYouMean(path, known)));
}

} // namespace

FieldPlace placeOf(const SensorKind& kind, const Field& field, const Element& sensor) {
    const auto placeAt = [&](const std::string& path, double scale) {
        return FieldPlace{pathOf(kind.inRepeat(path, field.repeat)), scale};
    };
    if (kind.spellingOf)
        return placeAt(field.param->spellings.at(kind.spellingOf(sensor)).path, 1);
    for (const Spelling& spelling : field.param->spellings)
        if (!spelling.path.empty())
            if (FieldPlace place = placeAt(spelling.path, spelling.scale); place.path.findValue(sensor))
                return place;
    // A missing value belongs beside related ones: for example in `<ray>`, if the sensor has that and no
    // `<lidar>`.
    const auto hasHolder = [&](const std::string& path) {
        return sensor.child(path.substr(0, path.find('/'))) != nullptr;
    };
    for (const Spelling& spelling : field.param->spellings)
        if (!spelling.path.empty() && !hasHolder(field.param->usualPath()) &&
            (hasHolder(spelling.path) || sensor.attribute("type").ends_with("ray")))
            return placeAt(spelling.path, spelling.scale);
    return placeAt(field.param->usualPath(), 1);
}

void readSettings(Reader& reader, Sensor& sensor) {
    const Element& element = *sensor.element;
    Places places;
    for (const Field& field : fieldsOf(kindOf(sensor), sensor.repeats))
        readField(reader, element, field, sensor, places);
    applyRules(reader, element, sensor, places);
    if (sensor.kind == "imu")
        readSharedImuNoise(reader, sensor, places);
    if (!sensor.kind.empty())
        reportCommasOutside(reader, element, places);
    warnOfUnknownSettings(reader, element, kindOf(sensor));
    if (pluginOf(sensor, "gazebo_ros_triggered_") ||
        (pluginOf(sensor) && parseBool(pluginOf(sensor)->childText("triggered")).value_or(false)))
        sensor.settings.emplace("camera/triggered", true);
    if (const auto noise = places.find("camera/noise/stddev");
        noise != places.end() && isHector(sensor) &&
        Config(kindOf(sensor), sensor.settings).number(noise->first) > 0)
        reader.problems().note(
            reader.at(*noise->second), "thermal-noise",
            "hector's camera finds heat only in pixels that are exactly red, which noise spoils");
}

Sensor readSensor(Reader& reader, const Element& written, const std::string& scope, int tree) {
    const Element& element = isLegacySensor(written) ? reader.hold(modernised(written)) : written;
    Sensor sensor{.name = reader.nameOf(element, "sensor"),
                  .type = std::string(trim(element.attribute("type"))),
                  .element = reader.keep(element),
                  .written = reader.keep(written),
                  .where = reader.at(element),
                  .tree = tree};
    sensor.id = reader.idFor(element, scope, sensor.name);
    reader.listPlugins(element, sensor.id);
    if (sensor.type.empty())
        reader.error(element, "value-invalid",
                     fmt::format("the sensor {} has no type", inQuotes(sensor.name)));
    if (const SensorKind* kind =
            kindForType(trim(kindTypeOf(element)), std::ranges::any_of(element.children, isClassicPlugin));
        kind && !kind->spellingOf) // a kind that is written as a plugin is not a valid <sensor> type
        sensor.kind = kind->name;

    const SensorKind& kind = kindOf(sensor);
    if (!kind.repeated.empty())
        sensor.repeats = std::max(1, static_cast<int>(element.childrenNamed(kind.repeated).size()));
    readSettings(reader, sensor);
    if (!kind.measure && !sensor.type.empty()) {
        std::vector<std::string> names;
        for (const SensorKind& known : sensorKinds())
            names.push_back(known.name);
        std::string because = kind.whyNoPreview.empty() ? "" : ": " + kind.whyNoPreview;
        if (sensor.kind.empty() && !sensor.isForeignDevice())
            because = kindTypeOf(element) == element.attribute("type")
                          ? didYouMean(sensor.type, names)
                          : ": no sensor plugin brings the kind " + inQuotes(kindTypeOf(element));
        reader.problems().note(
            sensor.where, "sensor-no-preview",
            fmt::format("the sensor {} of type {} is kept in the file but has no preview{}",
                        inQuotes(sensor.name), inQuotes(sensor.type), because));
    }
    return sensor;
}

} // namespace rigsight
