#include "core/formats/sensor_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/sensor_reader.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Elements that name a frame in one generation or another.
constexpr std::array<std::string_view, 4> frameIdPaths{"camera/optical_frame_id", "gz_frame_id",
                                                       "ignition_frame_id", "frame_id"};

ElementPath pathOf(std::string_view text) {
    return ElementPath::parse(text).value();
}

const Element* classicPluginOf(const Element& sensor) {
    const auto found = std::ranges::find_if(sensor.children, isClassicPlugin);
    return found == sensor.children.end() ? nullptr : &*found;
}

/// A frame that the file already stamps on the images, if it is a link that looks along the lens.
std::string existingOpticalFrame(const World& world, const Sensor& sensor) {
    std::vector<std::string> stamped;
    for (const std::string_view path : frameIdPaths)
        if (const Element* element = findElement(*sensor.element, path))
            stamped.push_back(element->value.text);
    if (const Element* plugin = classicPluginOf(*sensor.element))
        stamped.insert(stamped.end(), {plugin->childText("frameName"), plugin->childText("frame_name")});
    const Link& own = world.links[sensor.link];
    const Pose modelFromOptical = own.modelFromLink * linkFromSensorOf(sensor) * sensorFromOptical();
    for (const Link& link : world.links)
        if (link.model == own.model && std::ranges::count(stamped, link.name) > 0 &&
            (link.modelFromLink.matrix() - modelFromOptical.matrix()).cwiseAbs().maxCoeff() < 5e-3)
            return link.name;
    return "";
}

class SensorWriter {
public:
    SensorWriter(const Sensor& sensor, const SensorNames& names, const Target& target, Diagnostics& notes)
        : sensor_(sensor),
          kind_(kindOf(sensor)),
          config_(kind_, sensor.settings),
          names_(names),
          target_(target),
          notes_(notes),
          element_(*sensor.element) {}

    Element write() {
        const bool gz = target_.dialect == Dialect::Gz;
        element_.set("type", gz ? kind_.gz.type : kind_.classic.type);
        writeFields();
        writePose();
        noteOwnSettings();
        for (const std::string_view path : frameIdPaths)
            dropValue(element_, pathOf(path));
        if (!hasLens(kind_))
            finishWithoutLens();
        else if (gz)
            finishForGz();
        else
            finishForClassic();
        if (const std::string& caveat = gz ? kind_.gz.caveat : kind_.classic.caveat; !caveat.empty())
            notes_.add({gz ? Severity::Note : Severity::Warning, "export-caveat", sensor_.where, caveat});
        return std::move(element_);
    }

private:
    void lose(const std::string& what) {
        notes_.warning(sensor_.where, "export-dropped",
                       fmt::format("{} cannot express {}; it is left out", target_.name, what));
    }

    void writeFields() {
        for (const Field& field : fieldsOf(kind_, 1)) {
            const Param& param = *field.param;
            const Spelling spelling = param.spellingFor(target_.dialect);
            const bool stated = config_.stated(field.key);
            const ElementPath source = placeOf(kind_, field, element_).path;
            if (spelling.path.empty()) {
                dropValue(element_, source);
                if (stated && !param.alwaysExported && kind_.classic.caveat.empty())
                    lose(field.key);
            } else if (param.type == ParamType::Pose || param.convert) {
                continue;
            } else if (stated || param.alwaysExported || source.findValue(element_)) {
                Setting value = config_.value(field.key);
                if (auto* number = std::get_if<double>(&value))
                    *number /= spelling.scale;
                if (spelling.path != param.usualPath())
                    dropValue(element_, source);
                putValue(element_, pathOf(spelling.path), formatSetting(value));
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
        const ElementPath path = pathOf("pose");
        dropValue(element_, pathOf("camera/pose"));
        dropValue(element_, path);
        element_.children.insert(element_.children.begin(), {.name = "pose"});
        putValue(element_, path,
                 formatNumbers(xyzRpyOf(names_.joint.empty() || hasLens(kind_) ? linkFromSensorOf(sensor_)
                                                                               : config_.pose("pose")),
                               9));
    }

    /// `kept` is about to be written back.
    void dropPlugins(const auto& foreign, const Element* kept = nullptr) {
        for (const Element* plugin : sensor_.element->childrenNamed("plugin")) {
            if (!foreign(*plugin) || plugin == kept || isGzSystem(*plugin, "ThermalSensor"))
                continue;
            std::vector<std::string> settings;
            settings.reserve(plugin->children.size());
            for (const Element& setting : plugin->children)
                settings.push_back(setting.name);
            lose("the plugin " + inQuotes(plugin->attribute("filename")) +
                 (settings.empty() ? "" : " with its " + join(settings, ", ")));
        }
        std::erase_if(element_.children,
                      [&](const Element& child) { return child.name == "plugin" && foreign(child); });
    }

    static bool isGzPlugin(const Element& plugin) {
        return plugin.attribute("name").find("::") != std::string::npos;
    }

    void finishWithoutLens() {
        const bool gz = target_.dialect == Dialect::Gz;
        const Element* own = classicPluginOf(*sensor_.element);
        const bool reusable = !gz && own && !own->child("ros");
        dropPlugins(
            [&](const Element& plugin) {
                return gz ? !isGzPlugin(plugin) : isGzPlugin(plugin) || isClassicPlugin(plugin);
            },
            reusable ? own : nullptr);
        dropValue(element_, pathOf("topic"));
        if (gz) {
            putValue(element_, pathOf(kind_.gz.topicKey), names_.topic);
            putValue(element_, pathOf("gz_frame_id"), names_.link);
            return;
        }
        putValue(element_, pathOf("always_on"), "true");
        if (!kind_.classic.pluginOnModel)
            element_.add(reusable ? *own : classicPluginFor(sensor_, names_));
    }

    void finishForGz() {
        dropPlugins([](const Element& plugin) { return !isGzPlugin(plugin); });
        for (Element& child : element_.children)
            if (isGzSystem(child, "ThermalSensor"))
                child.attributes = gzSystemElement("ThermalSensor").attributes;
        putValue(element_, pathOf("topic"), names_.topic);
        // Colour and depth take the first; thermal and segmentation images take the second.
        putValue(element_, pathOf("camera/optical_frame_id"), names_.opticalFrame);
        putValue(element_, pathOf("gz_frame_id"), names_.opticalFrame);
        if (config_.has("camera/image/format") && config_.text("camera/image/format") == "B8G8R8") {
            putValue(element_, pathOf("camera/image/format"), "R8G8B8");
            notes_.warning(sensor_.where, "export-caveat",
                           "Gazebo Sim has no B8G8R8 format; R8G8B8 takes its place");
        }
    }

    void finishForClassic() {
        const Element* own = classicPluginOf(*sensor_.element);
        // A ROS 1 plugin that the sensor already has keeps its topics and other settings.
        const bool reusable =
            own && !own->child("ros") && !own->child("camera_name") && !own->child("frame_name");
        dropPlugins([](const Element& plugin) { return isGzPlugin(plugin) || isClassicPlugin(plugin); },
                    reusable ? own : nullptr);
        for (const char* path : {"camera/camera_info_topic", "enable_metrics"}) {
            if (findElement(element_, path))
                lose(path);
            dropValue(element_, pathOf(path));
        }
        dropValue(element_, pathOf("topic"));
        putValue(element_, pathOf("always_on"), "true");
        if (!kind_.classic.imageFormat.empty())
            putValue(element_, pathOf("camera/image/format"), kind_.classic.imageFormat);
        Element plugin = reusable ? *own : newClassicPlugin();
        putValue(plugin, pathOf("frameName"), names_.opticalFrame);
        calibrate(plugin);
        element_.add(std::move(plugin));
    }

    Element newClassicPlugin() const {
        Element plugin{.name = "plugin"};
        plugin.set("name", rosNameFor(sensor_.name) + "_controller").set("filename", kind_.classic.plugin);
        plugin.add("updateRate", "0");
        plugin.add("cameraName", rosNameFor(sensor_.name));
        plugin.add("imageTopicName", "image_raw");
        plugin.add("cameraInfoTopicName", "camera_info");
        if (kind_.classic.parameters)
            for (auto& [name, text] : kind_.classic.parameters(config_))
                plugin.add(std::move(name), std::move(text));
        if (findElement(element_, "camera/distortion"))
            plugin.add("autoDistortion", "true");
        return plugin;
    }

    /// The plugin's camera info must describe this image. Left to itself it reports a centre one pixel
    /// off and never reads <intrinsics>, and numbers that it already has may be from before an edit.
    void calibrate(Element& plugin) const {
        const Calibration calibration = lensOf(config_)->calibration();
        putValue(plugin, pathOf("Cx"), formatNumber(calibration.cx));
        putValue(plugin, pathOf("Cy"), formatNumber(calibration.cy));
        const bool fromIntrinsics = config_.stated("camera/lens/intrinsics/fx");
        if (fromIntrinsics || plugin.child("focalLength"))
            putValue(plugin, pathOf("focalLength"),
                     fromIntrinsics ? formatNumber(calibration.fx) : "0"); // 0 is automatic
        if (std::abs(calibration.fy / calibration.fx - 1) > 1e-6)
            notes_.warning(sensor_.where, "export-caveat",
                           "the ROS 1 plugin has one focal length, so its camera info gives fx for fy too");
    }

    const Sensor& sensor_;
    const SensorKind& kind_;
    Config config_;
    const SensorNames& names_;
    const Target& target_;
    Diagnostics& notes_;
    Element element_;
};

/// The topic that a ROS 1 or ROS 2 camera plugin publishes its image on.
std::string topicOfClassicPlugin(const Element& plugin) {
    const std::string& image = plugin.childText("imageTopicName");
    const std::string camera = plugin.childText("cameraName") + plugin.childText("camera_name");
    if (image.starts_with('/') || camera.empty())
        return image;
    return camera + "/" + (image.empty() ? "image_raw" : image);
}

} // namespace

std::string rosNameFor(std::string_view name) {
    std::string safe(name);
    std::ranges::replace_if(
        safe, [](char c) { return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9'); },
        '_');
    return safe.empty() || safe.front() < 'A' ? "sensor_" + safe : safe;
}

std::string stampedFrameOf(const Sensor& sensor) {
    for (const std::string_view path : frameIdPaths)
        if (const Element* element = findElement(*sensor.element, path))
            return element->value.text;
    return "";
}

Pose linkFromSensorOf(const Sensor& sensor) {
    const Config config(kindOf(sensor), sensor.settings);
    return sensor.linkFromMount * config.pose("pose") * config.pose("camera/pose");
}

SensorNames namesFor(const World& world, const Sensor& sensor) {
    const SensorKind& kind = kindOf(sensor);
    const std::string stem = rosNameFor(world.shortName(sensor));
    const Config config(kind, sensor.settings);
    SensorNames names{world.links[sensor.link].name, hasLens(kind) ? existingOpticalFrame(world, sensor) : "",
                      config.text(config.stated(kind.gz.topicKey) ? kind.gz.topicKey : "topic"),
                      sensor.joint == none ? "" : world.joints[sensor.joint].name};
    if (names.opticalFrame.empty() && hasLens(kind)) {
        names.opticalFrame = stem + "_optical_frame";
        for (int n = 2; std::ranges::count(world.links, names.opticalFrame, &Link::name) > 0; ++n)
            names.opticalFrame = fmt::format("{}_optical_frame_{}", stem, n);
    }
    if (const Element* plugin = classicPluginOf(*sensor.element);
        plugin && names.topic.empty() && kind.gz.topicLeaf == "image")
        names.topic = topicOfClassicPlugin(*plugin);
    if (names.topic.empty())
        names.topic = kind.gz.topicLeaf.empty() ? stem : stem + "/" + kind.gz.topicLeaf;
    return names;
}

bool canWrite(const Sensor& sensor, const Target& target) {
    const SensorKind& kind = kindOf(sensor);
    return sensor.link != none && (sensor.joint != none || !kind.classic.pluginOnModel) &&
           !(target.dialect == Dialect::Gz ? kind.gz.type : kind.classic.type).empty();
}

Element classicPluginFor(const Sensor& sensor, const SensorNames& names) {
    const ClassicForm& form = kindOf(sensor).classic;
    Element plugin{.name = "plugin"};
    plugin.set("name", rosNameFor(sensor.name) + "_controller").set("filename", form.plugin);
    plugin.add(form.topicTag, names.topic);
    if (form.pluginOnModel) {
        plugin.add("jointName", names.joint);
        plugin.add("updateRate", formatSetting(Config(kindOf(sensor), sensor.settings).value("update_rate")));
    }
    return plugin;
}

std::string whyNotWritable(const Sensor& sensor, const Target& target) {
    if (kindOf(sensor).classic.pluginOnModel && sensor.joint == none)
        return fmt::format("the sensor {} of type {} must stand in a joint", inQuotes(sensor.name),
                           inQuotes(sensor.type));
    return fmt::format("Rigsight cannot export the sensor {} of type {} for {}", inQuotes(sensor.name),
                       inQuotes(sensor.type), target.name);
}

Element writeSensor(const Sensor& sensor, const SensorNames& names, const Target& target,
                    Diagnostics& notes) {
    return SensorWriter(sensor, names, target, notes).write();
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
