#include "core/formats/sensor_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/sensor_plugins.h"
#include "core/formats/sensor_reader.h"
#include "core/formats/stamps.h"
#include "core/formats/substitutes.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/depth_reading.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// How the sensor reaches ROS now.
struct Wiring {
    const Element* plugin = nullptr; ///< Its own or its model's, of Gazebo Classic.
    const PluginType* type = nullptr;
    TopicNames topics;
    std::string frame;
};

Wiring wiringOf(const World& world, const Sensor& sensor) {
    Wiring wiring{.frame = anyStampOf(*sensor.element)};
    for (const Element* plugin : sensor.element->childrenNamed("plugin"))
        if (const PluginType* type = pluginTypeOf(*plugin, generationOf(world));
            type && type->host == PluginHost::Sensor && !wiring.type)
            std::tie(wiring.plugin, wiring.type) = std::pair(plugin, type);
    if (const auto site = modelPluginOf(world, sensor))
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

/// A frame of the model that is the readings' own, best the one that is stamped; else a free name.
std::pair<std::string, bool> dataFrameFor(const World& world, const Sensor& sensor,
                                          const std::string& stamped) {
    const int model = world.links[sensor.link].model;
    const auto fits = [wanted = world.links[sensor.link].modelFromLink *
                                linkFromDataOf(sensor)](const ModelFrame& frame) {
        return frame.modelFromFrame && isNearly(*frame.modelFromFrame, wanted);
    };
    if (const auto own = findFrame(world, model, stamped); own && (fits(*own) || !own->modelFromFrame))
        return {stamped, false};
    const std::string stem =
        rosNameFor(world.shortName(sensor)) + (hasLens(kindOf(sensor)) ? "_optical_frame" : "_frame");
    std::string name = stem;
    for (int number = 2; const auto taken = findFrame(world, model, name); ++number) {
        if (fits(*taken))
            return {name, false};
        name = fmt::format("{}_{}", stem, number);
    }
    return {name, true};
}

class SensorWriter {
public:
    SensorWriter(const World& world, const Sensor& sensor, const Wiring& wiring, const Target& target,
                 Porting porting, Diagnostics& notes)
        : world_(world),
          sensor_(sensor),
          kind_(kindOf(sensor)),
          config_(kind_, sensor.settings),
          wiring_(wiring),
          target_(target),
          porting_(porting),
          notes_(notes),
          element_(*sensor.element) {}

    void write(const std::string& stem, PortedSensor& ported) {
        const bool gz = target_.dialect == Dialect::Gz;
        const bool isAlias = gz && !wiring_.type && !sensor_.seesCollisions() && sensor_.type != "lidar" &&
                             sensor_.type != "gps" && !kind_.isCustom() &&
                             kindForType(element_.attribute("type"), false) == &kind_;
        if (porting_ == Porting::Snippet || !isAlias)
            element_.set("type", typeIn(target_, sensor_));
        if (kind_.isCustom())
            markAsCustom(element_, kind_);
        writeFields();
        if (porting_ == Porting::Snippet) {
            writePose();
            noteOwnSettings();
        }
        const bool samePlugin = wiring_.type && wiring_.type->generation == target_.generation;
        dropForeignPlugins(samePlugin);
        if (const double rate = publishedRateOf(sensor_, config_.number("update_rate"));
            !samePlugin && rate != config_.number("update_rate"))
            putValue(element_, pathOf("update_rate"), formatNumber(rate));
        if (gz)
            finishForGz(stem);
        else
            finishForClassic(stem, samePlugin, ported);
        if (const std::string& caveat = gz ? kind_.gz.caveat : kind_.classic.caveat;
            !caveat.empty() && !samePlugin)
            notes_.add({gz ? Severity::Note : Severity::Warning, "export-caveat", sensor_.where, caveat});
        for (Topic& topic : topicsOf(world_, sensor_, element_, target_)) {
            if (gz && names_.contains(topic.role))
                topic.name = names_.at(topic.role);
            ported.topics.push_back(std::move(topic));
        }
        if (gz && names_.contains("depth_info")) { // both images have one lens
            Topic info = *std::ranges::find(ported.topics, "info", &Topic::role);
            std::tie(info.role, info.name) = std::pair("depth_info", names_.at("depth_info"));
            if (std::ranges::count(ported.topics, info.name, &Topic::name) == 0)
                ported.topics.push_back(info);
        }
        ported.sensors.push_back(std::move(element_));
    }

private:
    void lose(const std::string& what) {
        notes_.warning(sensor_.where, "export-dropped",
                       fmt::format("{} cannot express {}; it is left out", target_.name, what));
    }

    void writeFields() {
        const std::string holder = target_.dialect == Dialect::Gz ? "lidar" : "ray";
        for (Element& child : element_.children)
            if (child.name == "lidar" || child.name == "ray")
                child.name = holder;
            else if (child.name == "navsat" || child.name == "gps")
                child.name = target_.dialect == Dialect::Gz ? "navsat" : "gps";
        for (const auto& [param, repeat, key] : fieldsOf(kind_, sensor_.repeats)) {
            const std::string path = param->spellingFor(target_.dialect).path;
            const bool stated = config_.forRepeat(repeat).stated(param->key);
            if (path.empty()) {
                dropValue(element_, placeOf(kind_, {param, repeat, key}, element_).path);
                const bool inPlugin =
                    key.starts_with("camera/trigger") || key.starts_with("camera/depth_camera/");
                if (stated && !inPlugin && !param->alwaysExported && kind_.classic.caveat.empty())
                    lose(key);
            } else if (const ElementPath place = pathOf(kind_.inRepeat(path, repeat));
                       porting_ == Porting::Snippet && param->alwaysExported &&
                       (!stated || !place.findValue(element_))) {
                putValue(element_, place, formatSetting(config_.forRepeat(repeat).value(param->key)));
            }
        }
    }

    void noteOwnSettings() {
        std::vector<std::string> keys;
        for (const Param& param : kind_.params)
            if (param.isOwn() && config_.stated(param.key) && param.key != "camera/pixel_size")
                keys.push_back(param.key);
        if (!keys.empty())
            notes_.warning(sensor_.where, "export-caveat",
                           "only Rigsight reads " + listed(keys) + "; Gazebo passes over them");
        const bool drawsNoPicture = hasLens(kind_) && !config_.has("camera/image/anti_aliasing") &&
                                    !config_.has("camera/depth/encoding");
        if (target_.dialect == Dialect::Gz && drawsNoPicture && !config_.stated("camera/lens/intrinsics/fx"))
            notes_.note(sensor_.where, "export-caveat",
                        "without intrinsics, Gazebo Sim's camera info for this kind has the wrong focal "
                        "length; the calibration file has the right one");
        const bool distorted = config_.has("camera/lens/model") &&
                               config_.text("camera/lens/model") == "perspective" &&
                               !lensOf(config_)->keepsLinesStraight();
        if (distorted)
            notes_.warning(sensor_.where, "export-caveat",
                           target_.dialect == Dialect::Gz
                               ? "Gazebo Sim's ogre2 engine reports the distortion in its camera info but "
                                 "leaves it out of the image"
                               : "Gazebo Classic measures distortion in image widths, not focal lengths, so "
                                 "its image will differ");
    }

    /// A snippet cannot lean on frames that it does not bring.
    void writePose() {
        const bool oneCamera = sensor_.repeats == 1;
        if (oneCamera)
            dropValue(element_, pathOf("camera/pose"));
        dropValue(element_, pathOf("pose"));
        Pose pose = oneCamera ? linkFromSensorOf(sensor_) : sensor_.linkFromMount * config_.pose("pose");
        if (sensor_.kind == "force_torque")
            pose = config_.pose("pose");
        element_.children.insert(element_.children.begin(),
                                 {.name = "pose", .value = {formatNumbers(xyzRpyOf(pose), 9)}});
    }

    void dropForeignPlugins(bool keepsOwn) {
        std::erase_if(element_.children, [&](const Element& child) {
            if (child.name != "plugin")
                return false;
            if (wiring_.plugin && child.span == wiring_.plugin->span)
                return !keepsOwn;
            if (loadsIn(target_, {.element = &child, .type = pluginTypeOf(child, target_.generation)},
                        world_))
                return false;
            if (!isGzSystem(child, "ThermalSensor"))
                lose("the plugin " + inQuotes(child.attribute("filename")));
            return true;
        });
        for (Element& child : element_.children)
            if (!gzSystemClassOf(child).empty())
                respellSystem(child, target_.release);
    }

    void stamp() {
        const std::vector<std::string> wanted = stampPathsFor(element_, target_);
        const bool losesOptical =
            findElement(element_, stampPaths[0]) && std::ranges::count(wanted, stampPaths[0]) == 0;
        for (const std::string_view path : stampPaths)
            if (std::ranges::count(wanted, path) == 0)
                dropValue(element_, pathOf(path));
        // Two frames that a file for Gazebo Sim states on purpose stay two.
        for (const std::string& path : wanted)
            if (!wiring_.frame.empty() &&
                (porting_ != Porting::Migration || losesOptical || textAt(element_, path).empty()))
                putValue(element_, pathOf(path), wiring_.frame);
    }

    void finishForGz(const std::string& stem) {
        if (kind_.name == "navsat" && config_.number("navsat/position_sensing/horizontal/noise/stddev") > 0)
            notes_.warning(sensor_.where, "export-caveat",
                           "Gazebo Sim takes the horizontal noise for degrees, not metres; a metre is about "
                           "0.000009 of them");
        names_ = wiring_.topics;
        for (const auto& [old, now] : {std::pair{"range", "scan"}, {"old_points", "points"}})
            if (names_.contains(old)) {
                names_[now] = names_.at(old);
                notes_.warning(
                    sensor_.where, "export-caveat",
                    fmt::format("{} keeps its name but is now a {}{}", names_[now], topicFor(now, "").type,
                                std::string_view(old) == "range" ? ", of the middle row of beams alone"
                                                                 : ""));
            }
        if (kind_.name != "rgbd_camera" && kind_.name != "depth_camera")
            names_.erase("depth_info");
        for (const std::string sweep :
             {"lidar/scan/horizontal/", "lidar/scan/vertical/"}) // which only rays may run backwards
            if (sensor_.seesCollisions() &&
                config_.number(sweep + "min_angle") > config_.number(sweep + "max_angle")) {
                putValue(element_, pathOf(sweep + "min_angle"),
                         formatSetting(config_.value(sweep + "max_angle")));
                putValue(element_, pathOf(sweep + "max_angle"),
                         formatSetting(config_.value(sweep + "min_angle")));
                notes_.warning(
                    sensor_.where, "export-caveat",
                    "its angles ran backwards and are swapped, so the beams come in the other order");
            }
        if (wiring_.type)
            takeOverPlugin();
        const bool unwired = textAt(element_, kind_.gz.topicKey).empty();
        if (wiring_.type ||
            (unwired && (porting_ != Porting::Migration || generationOf(world_) != Generation::Sim)))
            nameGzTopics(stem);
        stamp();
        if (config_.has("camera/image/format") && config_.text("camera/image/format") == "B8G8R8") {
            putValue(element_, pathOf("camera/image/format"), "R8G8B8");
            notes_.warning(sensor_.where, "export-caveat",
                           "Gazebo Sim has no B8G8R8 format; R8G8B8 takes its place");
        }
    }

    /// What the plugin did and the sensor can.
    void takeOverPlugin() {
        if (kind_.name == "rgbd_camera") {
            const auto [nearest, farthest] = cutoffsOf(sensor_);
            if (nearest > nearestDepthOf(config_) || farthest < farthestDepthOf(config_)) {
                putValue(element_, pathOf("camera/depth_camera/clip/near"),
                         formatNumber(std::max(nearest, nearestDepthOf(config_))));
                putValue(element_, pathOf("camera/depth_camera/clip/far"),
                         formatNumber(std::min(farthest, farthestDepthOf(config_))));
            }
        }
        if (sensor_.isTriggered())
            putValue(element_, pathOf("camera/triggered"), "true");
        const bool noiseKept = takeOverNoise();
        if (wiring_.type->host != PluginHost::Sensor)
            return;
        std::set<std::string> kept{"camera", "frame",     "rate",   "near",
                                   "far",    "triggered", "output", "auto_distortion"};
        if (noiseKept)
            kept.insert("noise");
        if (sensor_.name != world_.findSensor(sensor_.id)->name) // one eye of several
            kept.insert("baseline");
        noteLostSettings(*wiring_.plugin, *wiring_.type, kept, target_, sensor_.where, notes_);
        if (!wiring_.type->caveat.empty())
            notes_.warning(sensor_.where, "export-caveat", wiring_.type->caveat);
    }

    /// Unless the sensor has noise of its own.
    bool takeOverNoise() {
        const std::string deviation = valueOf(valuesOf(*wiring_.plugin, *wiring_.type), "noise");
        const bool lidar = kind_.name == "gpu_lidar";
        if (parseNumber(deviation).value_or(0) <= 0 || (!lidar && kind_.name != "imu") ||
            findElement(element_, lidar ? "lidar/noise" : "imu"))
            return false;
        std::vector<std::string> holders{"lidar/noise/"};
        if (!lidar)
            holders = {"imu/angular_velocity/x/noise/",    "imu/angular_velocity/y/noise/",
                       "imu/angular_velocity/z/noise/",    "imu/linear_acceleration/x/noise/",
                       "imu/linear_acceleration/y/noise/", "imu/linear_acceleration/z/noise/"};
        for (const std::string& holder : holders) {
            putValue(element_, pathOf(holder + (lidar ? "type" : "@type")), "gaussian");
            putValue(element_, pathOf(holder + "stddev"), deviation);
        }
        return true;
    }

    /// As close to the ROS names as Gazebo's patterns allow; the bridge does the rest.
    void nameGzTopics(const std::string& stem) {
        std::string topic = kind_.gz.topicLeaf.empty() ? stem : stem + "/" + kind_.gz.topicLeaf;
        const GzTopic main = kind_.gz.topics.empty() ? GzTopic{} : kind_.gz.topics.front();
        if (names_.contains(main.role)) {
            const std::string name = names_.at(main.role).substr(1);
            topic = main.suffix.empty() ? name : name.substr(0, name.rfind('/'));
        } else if (names_.contains("points")) {
            topic = names_.at("points").substr(1) + "/scan";
        }
        if (kind_.gz.topicKey != "topic")
            dropValue(element_, pathOf("topic"));
        putValue(element_, pathOf(kind_.gz.topicKey), topic);
        if (const TopicNames own = namesOf(topicsOf(world_, sensor_, element_, target_));
            kind_.name == "camera" && names_.contains("info") && own.at("info") != names_.at("info") &&
            target_.release > Release::Fortress)
            putValue(element_, pathOf("camera/camera_info_topic"), names_.at("info").substr(1));
    }

    void finishForClassic(const std::string& stem, bool samePlugin, PortedSensor& ported) {
        const bool unwiredOnPurpose =
            porting_ == Porting::Migration && !wiring_.type && generationOf(world_) != Generation::Sim;
        if (unwiredOnPurpose || (samePlugin && porting_ == Porting::Migration))
            return;
        for (const char* path : {"topic", "contact/topic", "camera/camera_info_topic", "enable_metrics"})
            dropValue(element_, pathOf(path));
        if (!config_.flag("always_on"))
            putValue(element_, pathOf("always_on"), "true");
        if (!kind_.classic.imageFormat.empty())
            putValue(element_, pathOf("camera/image/format"), kind_.classic.imageFormat);
        if (!samePlugin)
            addClassicPlugin(stem, ported);
        else if (wiring_.type->host == PluginHost::Model && porting_ == Porting::Snippet &&
                 wiring_.type->family == "ft_sensor")
            ported.modelPlugins.push_back(*wiring_.plugin);
        stamp();
        if (hasLens(kind_) && (porting_ != Porting::Migration || !wiring_.type))
            calibrate();
    }

    void addClassicPlugin(const std::string& stem, PortedSensor& ported) {
        const bool fromModel = wiring_.type && wiring_.type->host == PluginHost::Model;
        // A new camera gets the names that Gazebo Classic's users expect.
        PluginDraft draft{
            wiring_.type && !fromModel ? rosNameFor(wiring_.plugin->attribute("name")) : stem + "_controller",
            {},
            wiring_.type || porting_ == Porting::Migration || !hasLens(kind_) ? wiring_.topics : TopicNames(),
            world_.models[world_.links[sensor_.link].model].name,
            &element_};
        if (world_.findSensor(sensor_.id)->kind == "sonar")
            draft.topics = {{"range", "/" + stem}};
        const PluginType* type =
            pluginTypeFor(sensor_, element_.attribute("type"), draft.topics, target_.generation);
        if (!type || (type->host == PluginHost::Model && sensor_.joint == none))
            return notes_.warning(
                sensor_.where, "export-caveat",
                fmt::format("{} has no ROS plugin for this {} sensor, so only Gazebo's own topic carries it",
                            target_.name, sensor_.type));
        if (type->host == PluginHost::Model && fromModel && porting_ != Porting::Snippet)
            return; // the model's own is carried over
        if (wiring_.type) {
            draft.values = valuesOf(*wiring_.plugin, *wiring_.type);
            std::set<std::string> kept = rolesOf(*type);
            kept.insert({"rate", "output", "auto_distortion", "triggered"});
            if (!fromModel)
                noteLostSettings(*wiring_.plugin, *wiring_.type, kept, target_, sensor_.where, notes_);
        }
        if (sensor_.repeats > 1 && target_.generation == Generation::Ros2)
            notes_.warning(sensor_.where, "export-caveat",
                           "the ROS 2 plugin gives both cameras one baseline, so one of their P matrices is "
                           "wrong; the nearest is two cameras");
        completePlugin(draft, *type, sensor_, stem);
        if (type->host == PluginHost::Sensor) {
            putRole(draft.values, "frame", wiring_.frame);
            element_.add(writePlugin(*type, draft, target_));
            return;
        }
        putRole(draft.values, "joint", world_.joints[sensor_.joint].name);
        draft.values.erase("frame");
        ported.topics = topicsOfPlugin(ported.modelPlugins.emplace_back(writePlugin(*type, draft, target_)),
                                       *type, draft.model);
    }

    void calibrate() {
        for (Element& plugin : element_.children)
            if (const PluginType* type = pluginTypeOf(plugin, target_.generation);
                type && type->family == "camera")
                for (const auto& [role, text] : lensValuesOf(sensor_, target_.generation))
                    if (const std::string& key = type->withRole(role)->param.key;
                        parseNumber(plugin.childText(key)).value_or(0) != parseNumber(text))
                        putValue(plugin, pathOf(key), text);
        if (const Calibration lens = lensOf(config_)->calibration(); std::abs(lens.fy / lens.fx - 1) > 1e-6)
            notes_.warning(sensor_.where, "export-caveat",
                           "the ROS plugin has one focal length, so its camera info gives fx for fy too");
    }

    const World& world_;
    const Sensor& sensor_;
    const SensorKind& kind_;
    Config config_;
    const Wiring& wiring_;
    const Target& target_;
    Porting porting_;
    Diagnostics& notes_;
    Element element_;
    TopicNames names_; ///< That the bridge is to give.
};

/// The wiring of one camera of a multicamera.
Wiring wiringOfEye(const Wiring& whole, const Sensor& eye) {
    Wiring wiring = whole;
    wiring.topics.clear();
    for (const auto& [role, name] : whole.topics)
        if (const size_t slash = role.rfind('/');
            slash != std::string::npos &&
            textAt(*eye.element, "camera/@name").find(role.substr(0, slash)) != std::string::npos)
            wiring.topics[role.substr(slash + 1)] = name;
    return wiring;
}

} // namespace

std::string rosNameFor(std::string_view name) {
    std::string safe(name);
    std::ranges::replace_if(
        safe, [](char c) { return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9'); },
        '_');
    return safe.empty() || safe.front() < 'A' ? "sensor_" + safe : safe;
}

PortedSensor portSensor(const World& world, const Sensor& sensor, const Target& target, Porting porting,
                        Diagnostics& notes, const std::string& frame) {
    PortedSensor ported;
    Wiring wiring = wiringOf(world, sensor);
    const bool staysUnwired = porting == Porting::Migration && !wiring.type &&
                              (generationOf(world) == Generation::Sim) == (target.dialect == Dialect::Gz);
    const bool isOffItsLink = wiring.frame.empty() && kindOf(sensor).measure &&
                              !isNearly(linkFromSensorOf(sensor), Pose::Identity());
    if (!frame.empty()) {
        wiring.frame = frame;
    } else if (porting != Porting::Migration && (hasLens(kindOf(sensor)) || isOffItsLink)) {
        const auto [name, isNew] = dataFrameFor(world, sensor, wiring.frame);
        wiring.frame = name;
        ported.newFrame = isNew ? name : "";
    } else if (wiring.frame.empty() && !staysUnwired) {
        wiring.frame = world.links[sensor.link].name;
    }
    // ROS 2 refuses the leading slash that ROS 1 allowed.
    if (target.generation != Generation::Ros1 && wiring.frame.starts_with('/'))
        wiring.frame.erase(0, 1);

    const std::vector<Sensor> substitutes = staysUnwired && target.dialect == Dialect::Classic
                                                ? std::vector{sensor}
                                                : substitutesFor(sensor, target, notes);
    for (const Sensor& each : substitutes) {
        const Wiring own = each.name == sensor.name ? wiring : wiringOfEye(wiring, each);
        SensorWriter(world, each, own, target, porting, notes)
            .write(rosNameFor(world.shortName(sensor) + each.name.substr(sensor.name.size())), ported);
    }
    return ported;
}

void markAsCustom(Element& sensor, const SensorKind& kind) {
    sensor.set("type", "custom").set("gz:type", kind.name);
    if (!sensor.findAttribute("xmlns:gz"))
        sensor.set("xmlns:gz", "http://gazebosim.org/schema");
}

Element elementForStep(const PathStep& step) {
    if (step.name == "plugin" && !step.selector.empty())
        return gzSystemElement(step.selector);
    Element element{.name = step.name};
    if (step.name.starts_with(ownPrefix))
        element.set("xmlns:rigsight", std::string(ownNamespace));
    if (!step.selector.empty())
        element.set("name", step.selector);
    return element;
}

} // namespace rigsight
