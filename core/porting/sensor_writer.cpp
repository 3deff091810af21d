#include "core/porting/sensor_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/frame_ids.h"
#include "core/gazebo/gazebo_names.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/io/data_frame.h"
#include "core/io/geometry_writer.h"
#include "core/io/model_frames.h"
#include "core/io/new_sensor.h"
#include "core/io/sensor_reader.h"
#include "core/io/stated_topics.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/porting/sensor_port.h"
#include "core/porting/substitutes.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/kinds.h"
#include "core/sensors/noise/gps_noise.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

RosConnection rosConnectionOf(const World& world, const Sensor& sensor) {
    RosConnection wiring{.frame = anyFrameIdOf(*sensor.element)};
    for (const Element* plugin : sensor.element->childrenNamed("plugin"))
        if (const PluginType* type = pluginTypeOf(*plugin, generationOf(world));
            type && type->host == PluginHost::Sensor && !wiring.type)
            std::tie(wiring.plugin, wiring.type) = std::pair(plugin, type);
    const auto site = modelPluginOf(world, sensor);
    if (const auto stream =
            site && site->type->family == "realsense" ? realSenseStreamOf(*site, sensor) : std::nullopt)
        return {site->element, site->type, stream->topics, stream->frame};
    if (site)
        std::tie(wiring.plugin, wiring.type, wiring.frame) =
            std::tuple(site->element, site->type, site->type->valueIn(*site->element, "frame"));
    const std::string& topicKey = kindOf(sensor).gz.topicKey;
    if (wiring.type)
        wiring.topics =
            namesOf(topicsOfPlugin(*wiring.plugin, *wiring.type,
                                   world.models[world.links[sensor.link].model].name, sensor.element.get()));
    else if (!textAt(*sensor.element, topicKey).empty())
        wiring.topics = namesOf(topicsOf(world, sensor, *findTarget("harmonic")));
    else if (!sensor.element->childText("topic").empty() && topicKey != "topic")
        wiring.topics = {
            {kindOf(sensor).gz.topics.front().role, absoluteTopic(sensor.element->childText("topic"))}};
    return wiring;
}

/// Sets `frame` to a frame that matches the readings' axes and origin. Returns its name if it must be added
/// to the model, and otherwise an empty string.
std::string chooseFrame(const World& world, const Sensor& sensor, FrameFit fit, std::string& frame) {
    const Link& link = world.links[sensor.link];
    const bool isOptical = hasLens(kindOf(sensor));
    const std::string stated =
        frame.empty() && !isOptical ? link.name : frame.substr(frame.starts_with('/') ? 1 : 0);
    if (!isOptical && (!kindOf(sensor).measure || (fit == FrameFit::Near && !frame.empty()))) {
        frame = frame.empty() ? link.name : frame;
        return "";
    }
    const DataFrame chosen = dataFrameOf(world, sensor, stated, fit);
    if (chosen.name != stated || frame.empty())
        frame = chosen.name;
    // If the sensor is not a camera, its stated frame may be one that some other node publishes.
    return chosen.isNew && (isOptical || chosen.name != stated) ? chosen.name : "";
}

/// Gazebo Sim measures every camera's baseline from the first camera of its link.
void warnOfEarlierCamera(const World& world, const Sensor& left, const Sensor& sensor, Diagnostics& notes) {
    const auto first = std::ranges::find_if(world.sensors, [&](const Sensor& other) {
        return (other.kind == "camera" || other.kind == "multicamera") && other.link != none &&
               lumpedLinkOf(world, other.link) == lumpedLinkOf(world, sensor.link);
    });
    if (first != world.sensors.end() && first->id != left.id && first->id != sensor.id)
        notes.warning(
            sensor.where, "export-caveat",
            fmt::format(
                "Gazebo Sim will measure this pair's baseline from {}, the first camera on its link, so "
                "run 'rigsight check --fix' once it is pasted, which gives each eye a link of its own",
                inQuotes(first->name)));
}

/// Writes a stereo pair's baseline into the settings from which the target builds the right camera's P.
void writeBaseline(Element& element, const World& world, const Sensor& right, const Target& target,
                   bool alwaysStated) {
    const Config config(kindOf(right), right.settings);
    const Placement placement = place(world);
    const std::vector<double> p = calibrationOf(world, {}, placement, right, config).projectionMatrix();
    for (Element& plugin : element.children)
        if (const PluginType* type = pluginTypeOf(plugin, target.generation);
            type && type->withRole("baseline"))
            putValue(plugin, pathOf(type->withRole("baseline")->param.key), formatNumber(-p[3] / p[0], 6));
    if (target.dialect == Dialect::Gz &&
        (alwaysStated ||
         std::abs(imitatedCameraInfo(world, placement, right, config, target).projectionMatrix()[3] - p[3]) >
             1e-3))
        for (const auto& [name, index] :
             {std::pair{"p_fx", 0}, {"p_fy", 5}, {"p_cx", 2}, {"p_cy", 6}, {"tx", 3}})
            putValue(element, pathOf(fmt::format("camera/lens/projection/{}", name)),
                     formatNumber(p[index], 8));
}

void writeTableValues(SensorPort& port) {
    const std::string holder = port.target.dialect == Dialect::Gz ? "lidar" : "ray";
    for (Element& child : port.element.children)
        if (child.name == "lidar" || child.name == "ray")
            child.name = holder;
        else if (child.name == "navsat" || child.name == "gps")
            child.name = port.target.dialect == Dialect::Gz ? "navsat" : "gps";
    for (const auto& [param, repeat, key] : fieldsOf(port.kind, port.sensor.repeats)) {
        const std::string path = param->spellingFor(port.target.dialect).path;
        const bool stated = port.config.forRepeat(repeat).stated(param->key);
        if (path.empty()) {
            dropValue(port.element, placeOf(port.kind, {param, repeat, key}, port.element).path);
            const bool inPlugin =
                key.starts_with("camera/trigger") || key.starts_with("camera/depth_camera/");
            if (stated && !inPlugin && !param->alwaysExported && port.kind.classic.caveat.empty())
                port.notes.warning(
                    port.sensor.where, "export-dropped",
                    fmt::format("{} cannot express {}; it is left out", port.target.name, key));
        } else if (const ElementPath place = pathOf(port.kind.inRepeat(path, repeat));
                   port.porting == Porting::Snippet && param->alwaysExported &&
                   (!stated || !place.findValue(port.element))) {
            putValue(port.element, place, formatSetting(port.config.forRepeat(repeat).value(param->key)));
        }
    }
}

/// Rewrites SDF 1.5's `<imu><noise>` for each axis, since no Gazebo reads that form in a later version's
/// file.
void writeImuNoiseByAxis(SensorPort& port) {
    if (!findElement(port.element, "imu/noise"))
        return;
    port.drop("imu/noise");
    for (const Param& param : port.kind.params)
        if (param.key.find("/noise/") != std::string::npos && port.config.stated(param.key))
            port.put(param.key, formatSetting(port.config.value(param.key)));
}

void noteOwnSettings(SensorPort& port) {
    std::vector<std::string> keys;
    for (const Param& param : port.kind.params)
        if (param.isOwn() && port.config.stated(param.key) && param.key != "camera/pixel_size")
            keys.push_back(param.key);
    if (!keys.empty())
        port.warnOfCaveat("only Rigsight reads " + listed(keys) + "; Gazebo ignores them");
    const bool drawsNoColour = hasLens(port.kind) && !port.config.has("camera/image/anti_aliasing") &&
                               !port.config.has("camera/depth/encoding");
    if (port.target.dialect == Dialect::Gz && drawsNoColour &&
        !port.config.stated("camera/lens/intrinsics/fx"))
        port.notes.note(port.sensor.where, "export-caveat",
                        "without intrinsics, Gazebo Sim's camera info for this kind has the wrong focal "
                        "length; the calibration file has the right one");
    const bool distorted = port.config.has("camera/lens/model") &&
                           port.config.text("camera/lens/model") == "perspective" &&
                           !lensOf(port.config)->keepsLinesStraight();
    if (distorted)
        port.warnOfCaveat(port.target.dialect == Dialect::Gz
                              ? "Gazebo Sim's ogre2 engine reports the distortion in its camera info but "
                                "leaves it out of the image"
                              : "Gazebo Classic measures distortion in image widths, not focal lengths, so "
                                "its image will differ");
}

/// Writes the pose relative to the link, since a snippet cannot refer to frames outside itself.
void writeSnippetPose(SensorPort& port) {
    const bool oneCamera = port.sensor.repeats == 1;
    if (oneCamera)
        port.drop("camera/pose");
    port.drop("pose");
    Pose pose =
        oneCamera ? linkFromSensorOf(port.sensor) : port.sensor.linkFromMount * port.config.pose("pose");
    if (port.sensor.kind == "force_torque")
        pose = port.config.pose("pose");
    port.element.children.insert(port.element.children.begin(), poseElement(pose, false, 9));
}

void dropForeignPlugins(SensorPort& port, bool keepsOwn) {
    std::erase_if(port.element.children, [&](const Element& child) {
        if (child.name != "plugin")
            return child.name == rosNamesTag && port.target.dialect == Dialect::Classic;
        if (port.wiring.plugin && child.span == port.wiring.plugin->span)
            return !keepsOwn;
        if (loadsIn(port.target, {.element = &child, .type = pluginTypeOf(child, port.target.generation)},
                    port.world))
            return false;
        if (!isGzSystem(child, "ThermalSensor")) {
            port.notes.warning(
                port.sensor.where, "export-dropped",
                fmt::format("{} cannot load the plugin {}; it is left out, and its topics with it",
                            port.target.name, inQuotes(child.attribute("filename"))));
            port.lost.push_back(child.span);
        }
        return true;
    });
    for (Element& child : port.element.children)
        if (!gzSystemClassOf(child).empty())
            respellSystem(child, port.target.release);
}

/// Writes a GPS's horizontal noise in the target's unit.
void convertGpsNoise(SensorPort& port) {
    const bool gz = port.target.dialect == Dialect::Gz;
    const std::string holder = std::string(gz ? "navsat" : "gps") + "/position_sensing/horizontal/noise/";
    std::map<std::string, double> values;
    for (const char* name :
         {"mean", "stddev", "bias_mean", "bias_stddev", "dynamic_bias_stddev", "precision"})
        if (const double value = parseNumber(textAt(port.element, holder + name)).value_or(0); value != 0)
            values[holder + name] = value;
    const bool inDegrees = !port.wiring.type && std::ranges::all_of(values, [](const auto& entry) {
        return isInDegrees(entry.second);
    });
    if (values.empty() || inDegrees == gz || (!gz && generationOf(port.world) != Generation::Sim))
        return;
    for (const auto& [path, value] : values)
        port.put(path, formatNumber(gz ? value / metresPerDegree : value * metresPerDegree, 6));
    port.notes.note(port.sensor.where, "export-caveat",
                    fmt::format("the horizontal noise is now in {}, as {} takes it",
                                gz ? "degrees" : "metres", port.target.name));
}

void writeSensor(SensorPort& port, const std::string& stem, PortedSensor& ported) {
    const bool gz = port.target.dialect == Dialect::Gz;
    const bool isAlias = gz && !port.wiring.type && !port.sensor.seesCollisions() &&
                         port.sensor.type != "lidar" && port.sensor.type != "gps" && !port.kind.isCustom() &&
                         kindForType(port.element.attribute("type"), false) == &port.kind;
    if (port.porting == Porting::Snippet || !isAlias)
        port.element.set("type", typeIn(port.target, port.sensor));
    if (port.kind.isCustom())
        markAsCustom(port.element, port.kind);
    writeTableValues(port);
    convertGpsNoise(port);
    if (port.porting == Porting::Snippet) {
        writeSnippetPose(port);
        noteOwnSettings(port);
    }
    if (gz || port.porting == Porting::Snippet)
        writeImuNoiseByAxis(port);
    const bool samePlugin = port.wiring.type && port.wiring.type->generation == port.target.generation;
    dropForeignPlugins(port, samePlugin);
    if (const double rate = publishedRateOf(port.sensor, port.config.number("update_rate"));
        !samePlugin && rate != port.config.number("update_rate"))
        port.put("update_rate", formatNumber(rate));
    if (!gz)
        finishForClassic(port, stem, samePlugin, ported);
    std::ranges::move(gz ? finishForGz(port, stem)
                         : topicsOf(port.world, port.sensor, port.element, port.target),
                      std::back_inserter(ported.topics));
    if (const std::string& caveat = gz ? port.kind.gz.caveat : port.kind.classic.caveat;
        !caveat.empty() && !samePlugin)
        port.notes.add({gz ? Severity::Note : Severity::Warning, "export-caveat", port.sensor.where, caveat});
    ported.sensors.push_back(std::move(port.element));
    ported.lost = std::move(port.lost);
}

/// Returns the ROS connection of one camera of a multicamera.
RosConnection rosConnectionOfEye(const RosConnection& whole, const Sensor& eye) {
    RosConnection wiring = whole;
    wiring.topics.clear();
    for (const auto& [role, name] : whole.topics)
        if (const size_t slash = role.rfind('/');
            slash != std::string::npos &&
            textAt(*eye.element, "camera/@name").find(role.substr(0, slash)) != std::string::npos)
            wiring.topics[role.substr(slash + 1)] = name;
    return wiring;
}

} // namespace

void writeFrameId(SensorPort& port) {
    const std::vector<std::string> wanted = frameIdPathsFor(port.element, port.target);
    const bool losesOptical =
        findElement(port.element, frameIdPaths[0]) && std::ranges::count(wanted, frameIdPaths[0]) == 0;
    for (const std::string_view path : frameIdPaths)
        if (std::ranges::count(wanted, path) == 0)
            port.drop(path);
    // A migration keeps frame_ids that are already stated, since a Gazebo Sim file may state two on purpose.
    for (const std::string& path : wanted)
        if (!port.wiring.frame.empty() &&
            (port.porting != Porting::Migration || losesOptical || textAt(port.element, path).empty()))
            port.put(path, port.wiring.frame);
}

PortedSensor portSensor(const World& world, const Sensor& sensor, const Target& target, Porting porting,
                        Diagnostics& notes, const std::string& frame) {
    PortedSensor ported;
    RosConnection wiring = rosConnectionOf(world, sensor);
    const bool staysUnwired = porting == Porting::Migration && !wiring.type &&
                              (generationOf(world) == Generation::Sim) == (target.dialect == Dialect::Gz);
    if (!wiring.type && wiring.topics.empty() && !staysUnwired && porting != Porting::Completion)
        std::tie(wiring.topics, wiring.hasDefaultNames) = std::pair(defaultRosNamesOf(world, sensor), true);
    // In ROS both images of a stereo pair have the left camera's frame_id, since the baseline is in the right
    // camera's P.
    const bool exports = porting == Porting::Whole || porting == Porting::Snippet;
    const Sensor* leftEye = exports ? leftEyeOf(world, sensor) : nullptr;
    if (!frame.empty())
        wiring.frame = frame;
    else if (leftEye)
        wiring.frame = dataFrameOf(world, *leftEye, statedFrameOf(world, *leftEye), FrameFit::Exact).name;
    else if (porting != Porting::Migration)
        ported.newFrame =
            chooseFrame(world, sensor, exports ? FrameFit::Exact : FrameFit::Near, wiring.frame);
    else if (wiring.frame.empty() && !staysUnwired)
        wiring.frame = world.links[sensor.link].name;
    // ROS 2 refuses the leading slash that ROS 1 allowed.
    if (target.generation != Generation::Ros1 && wiring.frame.starts_with('/'))
        wiring.frame.erase(0, 1);

    const std::vector<Sensor> substitutes = staysUnwired && target.dialect == Dialect::Classic
                                                ? std::vector{sensor}
                                                : substitutesFor(sensor, target, notes);
    for (const Sensor& each : substitutes) {
        const RosConnection own = each.name == sensor.name ? wiring : rosConnectionOfEye(wiring, each);
        SensorPort port{world,   each,  kindOf(each), Config(kindOf(each), each.settings), own, target,
                        porting, notes, *each.element};
        writeSensor(port, identifierFor(world.shortName(sensor) + each.name.substr(sensor.name.size())),
                    ported);
    }
    if (target.dialect == Dialect::Gz && porting == Porting::Snippet && (leftEye || sensor.repeats > 1))
        warnOfEarlierCamera(world, leftEye ? *leftEye : sensor, sensor, notes);
    // A migration carries the plugin's baseline over, since the camera may later be moved to a link of its
    // own.
    const bool carriesBaseline =
        porting == Porting::Migration && target.dialect == Dialect::Gz && wiring.type &&
        sensor.kind == "camera" &&
        parseNumber(wiring.type->valueIn(*wiring.plugin, "baseline")).value_or(0) != 0 &&
        leftEyeOf(world, sensor);
    if (leftEye || carriesBaseline)
        writeBaseline(ported.sensors.front(), world, sensor, target, carriesBaseline);
    return ported;
}

std::string whyNotWritable(const Sensor& sensor) {
    if (sensor.isForeignDevice())
        return fmt::format("the device {} belongs to another simulator, and is no sensor in Gazebo",
                           inQuotes(sensor.name));
    if (sensor.link == none)
        return fmt::format("the sensor {} is on no link", inQuotes(sensor.name));
    if (sensor.kind == "force_torque" && sensor.joint == none)
        return fmt::format("the sensor {} of type {} must be in a joint", inQuotes(sensor.name),
                           inQuotes(sensor.type));
    return "";
}

} // namespace rigsight
