#include "core/porting/substitutes.h"

#include "core/base/numbers.h"
#include "core/io/model_frames.h"
#include "core/io/new_sensor.h"
#include "core/sensors/hector/hector_thermal.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"
#include "core/text/xml/element_path.h"

namespace rigsight {
namespace {

/// A copy of a sensor whose element and settings change together.
struct Copy {
    Sensor sensor;
    Element element;

    Copy(const Sensor& original, const std::string& kind) : sensor(original), element(*original.element) {
        sensor.type = sensor.kind = kind;
    }

    void set(const std::string& key, Setting value) {
        const std::string& path = kindOf(sensor).findParam(key)->usualPath();
        if (const PathStep first = pathOf(path).steps.front(); !first.findIn(element))
            element.add(elementForStep(first));
        putValue(element, pathOf(path), formatSetting(value));
        sensor.settings[key] = std::move(value);
    }

    void placeAt(const Pose& mountFromSensor) {
        const auto pose = xyzRpyOf(mountFromSensor);
        sensor.settings["pose"] = std::vector(pose.begin(), pose.end());
        for (const char* notation : {"pose/@degrees", "pose/@rotation_format"})
            dropValue(element, pathOf(notation));
        putValue(element, pathOf("pose"), formatNumbers(pose, 9));
    }

    Sensor done() {
        sensor.element = std::make_shared<const Element>(std::move(element));
        return std::move(sensor);
    }
};

Sensor thermalFor(const Sensor& hector) {
    Copy copy(hector, "thermal_camera");
    std::erase_if(copy.sensor.settings,
                  [&](const auto& setting) { return !kindOf(copy.sensor).findParam(setting.first); });
    dropValue(copy.element, pathOf("camera/noise"));
    copy.set("camera/image/format", std::string("L8")); // as hector's subscribers expect
    copy.set("thermal/resolution", 1.25);
    return copy.done();
}

/// Returns a lidar of 5 by 5 beams in place of a sonar. It is rotated, since a sonar points along its -Z.
Sensor fanFor(const Sensor& sonar, const Target& target) {
    const Config config(kindOf(sonar), sonar.settings);
    const double half = std::atan2(config.number("sonar/radius"), config.number("sonar/max"));
    Copy copy(sonar, "gpu_lidar");
    if (target.dialect == Dialect::Classic)
        copy.sensor.type = "ray";
    dropValue(copy.element, pathOf("sonar"));
    copy.placeAt(config.pose("pose") * poseAt(Vec3::Zero(), {0, pi / 2, 0}));
    for (const std::string axis : {"lidar/scan/horizontal/", "lidar/scan/vertical/"})
        for (const auto& [key, value] :
             {std::pair{"samples", 5.0}, {"min_angle", -half}, {"max_angle", half}})
            copy.set(axis + key, value);
    copy.set("lidar/range/min", std::max(config.number("sonar/min"), 0.01));
    copy.set("lidar/range/max", config.number("sonar/max"));
    return copy.done();
}

Sensor eyeOf(const Sensor& multicamera, int repeat) {
    const Config config(kindOf(multicamera), multicamera.settings, repeat);
    Copy copy(multicamera, "camera");
    copy.sensor.repeats = 1;
    copy.sensor.settings.clear();
    for (const Param& param : kindOf(copy.sensor).params)
        if (config.stated(param.key) && param.key != "camera/pose")
            copy.sensor.settings[param.key] = config.value(param.key);
    int seen = 0;
    std::erase_if(copy.element.children,
                  [&](const Element& child) { return child.name == "camera" && seen++ != repeat; });
    dropValue(copy.element, pathOf("camera/pose"));
    if (config.stated("camera/pose"))
        copy.placeAt(config.pose("pose") * config.pose("camera/pose"));
    const std::string eye = config.text("camera/@name");
    copy.sensor.name += "_" + (eye.empty() ? std::to_string(repeat + 1) : eye);
    copy.element.set("name", copy.sensor.name);
    return copy.done();
}

} // namespace

std::vector<Sensor> substitutesFor(const Sensor& sensor, const Target& target, Diagnostics& notes) {
    const bool gz = target.dialect == Dialect::Gz;
    const auto tell = [&](const std::string& message) {
        notes.warning(sensor.where, "export-caveat", message);
    };
    if (isHector(sensor) && target.generation != Generation::Ros1) {
        tell(gz ? "hector's camera becomes a thermal camera with 8 bits at 1.25 K a count; it sees "
                  "temperatures, not red"
                : "hector's thermal camera has no ROS 2 plugin; the nearest is this colour camera");
        return {gz ? thermalFor(sensor) : sensor};
    }
    if (sensor.kind == "sonar") {
        tell(gz ? "Gazebo Sim has no sonar; the nearest is this lidar of 5 by 5 beams, whose least range is "
                  "the sonar's"
                : "a sonar has no ROS plugin; the nearest is this fan of 5 by 5 rays, which publishes one "
                  "range");
        return {fanFor(sensor, target)};
    }
    if (sensor.kind == "multicamera" && gz) {
        notes.note(sensor.where, "export-caveat",
                   "Gazebo Sim has no multicamera, so each of its cameras is a sensor, and the baseline "
                   "comes from their poses");
        std::vector<Sensor> eyes;
        eyes.reserve(sensor.repeats);
        for (int repeat = 0; repeat < sensor.repeats; ++repeat)
            eyes.push_back(eyeOf(sensor, repeat));
        return eyes;
    }
    if (sensor.kind == "wideanglecamera" && target.release == Release::Fortress) {
        tell("Fortress has no wide-angle camera; the nearest is this pinhole of at most 150°");
        Copy copy(sensor, "camera");
        dropValue(copy.element, pathOf("camera/lens"));
        std::erase_if(copy.sensor.settings,
                      [](const auto& setting) { return setting.first.starts_with("camera/lens/"); });
        copy.set("camera/horizontal_fov",
                 std::min(Config(kindOf(sensor), sensor.settings).number("camera/horizontal_fov"), 2.618));
        return {copy.done()};
    }
    return {sensor};
}

std::string typeIn(const Target& target, const Sensor& sensor) {
    const SensorKind& kind = kindOf(sensor);
    if (target.dialect == Dialect::Gz)
        return kind.gz.type.empty() ? sensor.type : kind.gz.type;
    if (kind.name == "gpu_lidar") {
        // With ROS 1, only a `ray` sensor publishes several rings.
        const bool rings = Config(kind, sensor.settings).number("lidar/scan/vertical/samples") > 1;
        const bool rays = sensor.type == "ray" || sensor.type == "lidar" ||
                          (rings && target.generation == Generation::Ros1 && !pluginOf(sensor, "gpu_laser"));
        return rays ? "ray" : "gpu_ray";
    }
    return kind.classic.type.empty() ? sensor.type : kind.classic.type;
}

} // namespace rigsight
