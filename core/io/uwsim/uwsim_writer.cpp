#include "core/io/uwsim/uwsim_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/frame_ids.h"
#include "core/io/model_frames.h"
#include "core/io/stated_topics.h"
#include "core/io/uwsim/uwsim_interfaces.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string uwsimNumber(double value) {
    return formatNumber(std::abs(value) < 1e-12 ? 0 : value, 10);
}

void sortAs(Element& holder, const std::vector<std::string>& order) {
    std::ranges::stable_sort(holder.children, {},
                             [&](const Element& child) { return std::ranges::find(order, child.name); });
}

std::string deviceNameOf(const Sensor& sensor, const UwsimDeviceSchema& form) {
    return sensor.kind == "rgbd_camera" && form.kind == "depth_camera" ? sensor.name + "_depth" : sensor.name;
}

void addCameraFields(Element& device, const Sensor& sensor, const Config& config) {
    const auto intrinsic = [&](const std::string& name) {
        return config.number("camera/lens/intrinsics/" + name);
    };
    const double height = config.number("camera/image/height");
    device.add("resw", uwsimNumber(config.number("camera/image/width")));
    device.add("resh", uwsimNumber(height));
    device.add("fovy", formatNumber(2 * std::atan(height / 2 / intrinsic("fy")) / degree, 8));
    std::pair clip{config.number("camera/clip/near"), config.number("camera/clip/far")};
    if (device.name == "virtualRangeImage")
        clip = {config.number("camera/depth_camera/clip/near"),
                config.number("camera/depth_camera/clip/far")};
    if (clip != usualUwsimClip || std::ranges::any_of(sensor.settings, [](const auto& entry) {
            return entry.first.starts_with("camera/lens/intrinsics/");
        })) {
        Element& parameters = device.add("parameters");
        for (const auto& [tag, value] : {std::pair{"fx", intrinsic("fx")},
                                         {"fy", intrinsic("fy")},
                                         {"x0", intrinsic("cx")},
                                         {"y0", intrinsic("cy")},
                                         {"f", clip.second},
                                         {"n", clip.first},
                                         {"k", intrinsic("s")}})
            parameters.add(tag, uwsimNumber(value));
    }
    if (const std::string frame = anyFrameIdOf(*sensor.element); !frame.empty())
        device.add("frameId", frame);
    if (device.name != "virtualCamera")
        return;
    const bool isColour = sensor.kind == "camera"; // an RGB-D camera's noise applies to its depth
    if (const auto projection = parseNumbers(config.text("camera/projection"));
        projection && projection->size() == 12 && projection->front() > 0)
        device.add("baseline", uwsimNumber(-(*projection)[3] / projection->front()));
    device.add("grayscale", isColour && config.text("camera/image/format").starts_with('L') ? "1" : "0");
    device.add("std", uwsimNumber(isColour && config.text("camera/noise/type") != "none"
                                      ? config.number("camera/noise/stddev")
                                      : 0));
}

void addBeamFields(Element& device, const Config& config) {
    const AngularRange fan = config.kind().fan(config);
    device.add("range", uwsimNumber(fan.farthest));
    device.add("visible", config.flag("visualize") ? "1" : "0");
    if (device.name != "multibeamSensor")
        return;
    const double first = config.number("lidar/scan/horizontal/min_angle") / degree;
    const double last = config.number("lidar/scan/horizontal/max_angle") / degree;
    device.add("initAngle", formatNumber(first, 7));
    device.add("finalAngle", formatNumber(last, 7));
    device.add("angleIncr", uwsimNumber((*parseNumber(device.childText("finalAngle")) -
                                         *parseNumber(device.childText("initAngle"))) /
                                        std::max(1.0, config.number("lidar/scan/horizontal/samples") - 1)));
}

void noteWhatUwsimLacks(const Sensor& sensor, const std::vector<UwsimDeviceSchema>& forms,
                        Diagnostics& notes) {
    if (forms.empty())
        return notes.warning(sensor.where, "export-unsupported",
                             fmt::format("UWSim has no device like {}, of type {}", inQuotes(sensor.name),
                                         inQuotes(sensor.type)));
    std::vector<std::string> lost;
    for (const auto& [key, value] : sensor.settings) {
        const Param* param = kindOf(sensor).findParam(key);
        if (param && value != param->initial && key.find('/') != std::string::npos &&
            !key.ends_with("type") && key != "sonar/max" && !key.starts_with("camera/depth_camera/clip") &&
            std::ranges::none_of(forms, [&, &name = key](const UwsimDeviceSchema& form) {
                return form.placeOf(name).has_value();
            }))
            lost.push_back(key);
    }
    if (!lost.empty())
        notes.note(sensor.where, "export-dropped",
                   fmt::format("for {}, UWSim has no place for {}", inQuotes(sensor.name), listed(lost)));
}

} // namespace

std::vector<UwsimDeviceSchema> deviceFormsFor(const Sensor& sensor) {
    static const std::multimap<std::string, std::string> tags{{"camera", "virtualCamera"},
                                                              {"depth_camera", "virtualRangeImage"},
                                                              {"rgbd_camera", "virtualCamera"},
                                                              {"rgbd_camera", "virtualRangeImage"},
                                                              {"sonar", "rangeSensor"},
                                                              {"imu", "imu"},
                                                              {"air_pressure", "pressureSensor"},
                                                              {"navsat", "gpsSensor"},
                                                              {"dvl", "dvlSensor"}};
    if (sensor.kind == "gpu_lidar")
        return {
            deviceFormOf(Config(kindOf(sensor), sensor.settings).number("lidar/scan/horizontal/samples") > 1
                             ? "multibeamSensor"
                             : "rangeSensor")};
    if (!libraryOfKind(sensor.kind).empty())
        return {deviceFormOf(sensor.kind)};
    std::vector<UwsimDeviceSchema> forms;
    for (auto [each, end] = tags.equal_range(sensor.kind); each != end; ++each)
        forms.push_back(deviceFormOf(each->second));
    return forms;
}

std::vector<Element> writeUwsimPose(const Pose& pose) {
    const auto numbers = xyzRpyOf(pose);
    std::vector<Element> parts{{.name = "position"}, {.name = "orientation"}};
    for (size_t i = 0; i < numbers.size(); ++i)
        parts[i / 3].add(std::string(1, "xyzrpy"[i]), uwsimNumber(numbers.at(i)));
    return parts;
}

Element writeDevice(const World& world, const Sensor& sensor, const UwsimDeviceSchema& form) {
    const Config config(kindOf(sensor), sensor.settings);
    const Pose sonarTurn =
        poseAt(Vec3::Zero(), {0, sensor.kind == "sonar" ? pi / 2 : 0, 0}); // a sonar looks along -Z
    Element device{
        .name = form.tag,
        .children = writeUwsimPose(linkFromSensorOf(sensor) * sonarTurn * form.deviceFromSensor.inverse())};
    device.add("name", deviceNameOf(sensor, form));
    device.add("relativeTo", world.links[sensor.link].name);
    if (form.nameTag == "cameraName") {
        addCameraFields(device, sensor, config);
    } else if (form.kind == "gpu_lidar") {
        addBeamFields(device, config);
    } else {
        for (const auto& [key, tag] : form.places) {
            if (key == "pose")
                continue;
            const std::string& type = config.kind().findParam(key)->needs.first;
            if (!libraryOfKind(sensor.kind).empty())
                device.add(tag, formatSetting(config.value(key)));
            else
                device.add(tag, uwsimNumber(!type.empty() && config.text(type) == "none"
                                                ? 0
                                                : config.number(key) /
                                                      (form.kind == "air_pressure" ? pascalsPerMetre : 1)));
        }
    }
    sortAs(device, form.children);
    return device;
}

Element writeInterface(const World& world, const Sensor& sensor, const UwsimDeviceSchema& form) {
    const TopicNames stated = namesOf(statedTopicsOf(world, sensor));
    const std::string name = deviceNameOf(sensor, form);
    Element interface{.name = form.interface};
    interface.add(form.nameTag, name);
    for (const auto& [role, tag] : form.topics) {
        const auto topic = stated.find(role == "info" && name != sensor.name ? "depth_info" : role);
        const std::string leaf = role == "info" ? "camera_info" : role;
        interface.add(tag, topic != stated.end() && !topic->second.starts_with("/world/")
                               ? topic->second
                               : "/" + identifierFor(name) + (role == "own" ? "" : "/" + leaf));
    }
    // UWSim reads the rate as an integer.
    if (const double rate =
            publishedRateOf(sensor, Config(kindOf(sensor), sensor.settings).number("update_rate"));
        rate > 0)
        interface.add("rate", formatNumber(std::max(1.0, std::round(rate))));
    return interface;
}

Element writeUwsimScene(const World& world, const std::vector<const Sensor*>& sensors,
                        const std::string& urdf, Diagnostics& notes) {
    std::map<int, Element> vehicles;
    Element interfaces{.name = "rosInterfaces"};
    for (const Sensor* sensor : sensors) {
        std::vector<Element> devices;
        if (const Element* own = uwsimElementOf(world, {Entity::Kind::Sensor, sensor->id})) {
            devices.push_back(*own);
            for (const Element* entry : interfacesOf(*world.convertedRoot, *own))
                interfaces.add(*entry);
        } else {
            const std::vector<UwsimDeviceSchema> forms = deviceFormsFor(*sensor);
            for (const UwsimDeviceSchema& form : forms) {
                devices.push_back(writeDevice(world, *sensor, form));
                interfaces.add(writeInterface(world, *sensor, form));
            }
            noteWhatUwsimLacks(*sensor, forms, notes);
        }
        for (Element& device : devices)
            vehicles[world.links[sensor->link].model].add(std::move(device));
    }
    if (vehicles.empty())
        throw Failure(sensors.empty() ? SourceLocation() : sensors.front()->where, "export-unsupported",
                      "UWSim has devices only for colour and depth cameras, lidars, sonars, IMUs, pressure "
                      "sensors, GPS, DVLs and the kinds of sensor plugins");
    Element scene{.name = "UWSimScene"};
    for (auto& [model, vehicle] : vehicles) {
        const Element* own = uwsimElementOf(world, {Entity::Kind::Model, world.models[model].id});
        const std::string file = own ? own->childText("file") : urdf;
        vehicle.name = "vehicle";
        vehicle.add("name", world.models[model].name);
        vehicle.add("file", file.empty() ? world.models[model].name + ".urdf" : file);
        sortAs(vehicle, orderWithin("vehicle"));
        scene.add(std::move(vehicle));
    }
    sortAs(interfaces, orderWithin("rosInterfaces"));
    scene.add(std::move(interfaces));
    return scene;
}

} // namespace rigsight
