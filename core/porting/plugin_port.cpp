#include "core/porting/plugin_port.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/plugins/control_plugins.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/gazebo/world_systems.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/sensors/noise/gps_noise.h"
#include "core/sensors/params/param.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Whether Gazebo Classic does this system's work without any plugin.
bool isBuiltIntoClassic(const std::string& system) {
    constexpr std::string_view systems = "Physics UserCommands SceneBroadcaster Sensors Imu Contact "
                                         "ForceTorque NavSat Magnetometer Altimeter LogicalCamera";
    return std::ranges::count(splitWords(systems), system) > 0;
}

class PluginPorter {
public:
    PluginPorter(const World& world, const PluginSite& site, const Target& target,
                 const SourceLocation& where, Diagnostics& notes)
        : world_(world),
          site_(site),
          plugin_(*site.element),
          target_(target),
          where_(where),
          notes_(notes),
          model_(site.model == none ? "" : world.models[site.model].name) {}

    PortedPlugin port() {
        if (site_.type && site_.type->generation != target_.generation)
            translate();
        else if (const ControlPlugins* control = controlPluginsOf(plugin_);
                 control && !loadsIn(target_, *control) && controlPluginsFor(target_))
            changeControl(*controlPluginsFor(target_));
        else if (site_.type || loadsIn(target_, site_, world_))
            keep();
        else if (!isBuiltIntoClassic(gzSystemClassOf(plugin_)))
            leaveOver();
        return std::move(ported_);
    }

private:
    void keep() {
        Element& copy = ported_.plugins.emplace_back(plugin_);
        if (!gzSystemClassOf(copy).empty())
            respellSystem(copy, target_.release);
        if (site_.type)
            ported_.topics = topicsOfPlugin(copy, *site_.type, model_);
    }

    /// Swaps one ros2_control plugin for another. They take the same parameters.
    void changeControl(const ControlPlugins& wanted) {
        ported_.plugins.emplace_back(plugin_)
            .set("filename", std::string(wanted.library))
            .set("name", std::string(wanted.className));
        warnOfCaveat(
            fmt::format("install {0}, and name it in place of the old package in package.xml; a launch "
                        "file that chooses the hardware plugin must give {1}",
                        wanted.hardware.substr(0, wanted.hardware.find('/')), wanted.hardware));
    }

    void leaveOver() {
        std::string nearest = site_.type ? alternativeForFamily(site_.type->family) : "";
        if (libraryOf(plugin_).find("_ros_control") != std::string::npos || controlPluginsOf(plugin_))
            nearest = target_.dialect == Dialect::Gz
                          ? "gz_ros2_control, with a <ros2_control> block; until you add it, its controllers "
                            "do not run"
                          : "gazebo_ros_control, or gazebo_ros2_control with ROS 2";
        if (isGzSystem(plugin_, "Label") || isGzSystem(plugin_, "Thermal"))
            nearest = "'rigsight record', which reads it";
        const bool measures = site_.type ? site_.type->family == "f3d" || site_.type->family == "ft_sensor"
                                         : site_.host == PluginHost::Model && looksLikeSensor(plugin_);
        notes_.warning(where_, measures ? "export-silent" : "export-dropped",
                       fmt::format("{} has nothing for the plugin {}{}{}", target_.name,
                                   inQuotes(libraryOf(plugin_)),
                                   measures ? ", so its readings will not be published"
                                            : ", so its work will not be done",
                                   nearest.empty() ? "" : "; the nearest is " + nearest));
        ported_.isUnsupported = true;
    }

    void translate() {
        const std::string& family = site_.type->family;
        const std::string& name = plugin_.attribute("name");
        draft_ = {identifierFor(name.substr(name.rfind(':') + 1)), valuesOf(plugin_, *site_.type),
                  namesOf(topicsOfPlugin(plugin_, *site_.type, model_)), model_};
        const bool sim = target_.generation == Generation::Sim;
        if (sim) {
            if (parseNumber(value("rate")) == 0) // Gazebo Sim needs a rate
                draft_.values.erase("rate");
            draft_.values.erase("namespace");
        }
        if (site_.host != site_.type->host && site_.type->host == PluginHost::Sensor)
            return leaveOver();
        if (family == "imu" || family == "gps" || (family == "magnetometer" && sim) ||
            (family == "ft_sensor" && sim && !value("joint").empty()))
            becomeSensor();
        else if (family == "realsense") // each of its cameras publishes for itself
            kept_ = {"own", "near", "far"};
        else if (family == "ackermann" && sim)
            steerAckermann();
        else if (family == "diff_drive")
            drive();
        else if (family == "planar_move" && sim)
            movePlanarly();
        else if (family == "p3d")
            giveTruePose();
        else if (family == "joint_state_publisher")
            giveJointStates();
        else if (family == "projector" && !sim)
            switchProjector();
        else if (family == "f3d" && target_.generation == Generation::Ros2)
            add("ft_sensor");
        else if (family == "ft_sensor" && !sim && value("joint").empty())
            add("f3d");
        else if (site_.host == PluginHost::Sensor || family == "ackermann" || !addOfFamily(family))
            return leaveOver();
        if (keepsGpsOrigin())
            keepGpsOrigin();
        else if (site_.type->generation != Generation::Sim && !site_.type->caveat.empty())
            warnOfCaveat(site_.type->caveat);
        ported_.lost = noteLostSettings(plugin_, *site_.type, kept_, target_, where_, notes_);
    }

    /// Whether this is hector's GPS, and its world has the origin that it measures from, or will be given it.
    bool keepsGpsOrigin() const {
        const Georeference& stated = world_.environment.georeference;
        const bool isSim = target_.dialect == Dialect::Gz;
        return site_.type->name == "hector_gps" && (isSim || worldElementOf(world_)) &&
               georeferenceOfHectorGps(plugin_, stated) == (isSim ? sharedGpsOriginOf(world_) : stated);
    }

    void keepGpsOrigin() {
        kept_.insert("origin");
        if (!worldElementOf(world_))
            notes_.note(where_, "export-caveat",
                        "the GPS's reference point and heading are kept, but Gazebo reads them only from the "
                        "world's <spherical_coordinates>; 'rigsight check WORLD --fix' adds them to a world "
                        "that has none");
    }

    void warnOfCaveat(const std::string& message) { notes_.warning(where_, "export-caveat", message); }

    /// Finds one of the plugin's model's links or joints. Returns null if none has that name.
    template <typename Part>
    const Part* findPart(const std::vector<Part>& parts, const std::string& name) const {
        for (const Part& part : parts)
            if (part.model == site_.model && part.name == name)
                return &part;
        return nullptr;
    }

    std::string value(const std::string& role) const { return valueOf(draft_.values, role); }
    bool isSet(const std::string& role) const { return parseBool(value(role)).value_or(false); }

    void add(const std::string& name) {
        const PluginType& type = *findPluginType(target_.generation, name);
        const Element& plugin = ported_.plugins.emplace_back(writePlugin(type, draft_, target_));
        std::ranges::move(topicsOfPlugin(plugin, type, model_), std::back_inserter(ported_.topics));
        kept_.merge(rolesOf(type));
        if (!type.caveat.empty())
            notes_.note(where_, "export-caveat", type.caveat);
    }

    bool addOfFamily(const std::string& family) {
        const auto found = std::ranges::find_if(pluginTypes(), [&](const PluginType& type) {
            return type.generation == target_.generation && type.family == family;
        });
        if (found != pluginTypes().end())
            add(found->name);
        return found != pluginTypes().end();
    }

    void drive() {
        const size_t pairs = draft_.values.count("left");
        if (!draft_.values.contains("send_odom"))
            putRole(draft_.values, "send_odom", "true");
        if (site_.type->generation == Generation::Sim)
            putRole(draft_.values, "send_tf", draft_.topics.contains("tf") ? "true" : "false");
        const bool fromWheels = value("source") == "encoder" || value("source") == "0" ||
                                site_.type->generation == Generation::Sim;
        kept_ = {"source", "pairs", "send_odom", "send_tf", "send_joints"};
        if (target_.generation == Generation::Sim) {
            if (const double most = parseNumber(value("acceleration")).value_or(0); most > 0)
                putRole(draft_.values, "braking", formatNumber(-most));
            draft_.topics["tf"] = isSet("send_tf") ? "/tf" : absoluteTopic(unbridgedTfTopic);
            add("DiffDrive");
        } else if (target_.generation == Generation::Ros2) {
            putRole(draft_.values, "source", fromWheels ? "0" : "1");
            putRole(draft_.values, "pairs", std::to_string(pairs));
            for (const char* role : {"separation", "diameter"})
                while (draft_.values.count(role) < pairs)
                    draft_.values.emplace(role, value(role));
            add("diff_drive");
        } else {
            putRole(draft_.values, "source", fromWheels ? "encoder" : "world");
            add(pairs > 1 ? "skid_steer_drive" : "diff_drive");
        }
        if (isSet("send_joints"))
            giveWheelStates();
    }

    /// Gazebo Classic derives the car's dimensions from its joints, but Gazebo Sim needs them stated.
    void steerAckermann() {
        const auto jointFor = [&](const char* role) {
            const Joint* joint = findPart(world_.joints, value(role));
            return joint && joint->child != none ? joint : nullptr;
        };
        const auto placeOf = [&](const char* role) -> Vec3 {
            const Joint* joint = jointFor(role);
            if (!joint)
                return Vec3::Zero();
            return (world_.links[joint->child].modelFromLink * joint->childFromJoint).translation();
        };
        const auto putLength = [&](const char* role, double metres) {
            if (metres > 0)
                putRole(draft_.values, role, formatNumber(metres, 6));
        };
        putLength("separation", (placeOf("left") - placeOf("right")).norm());
        putLength("kingpin", (placeOf("left_steering") - placeOf("right_steering")).norm());
        const Vec3 along =
            placeOf("left_steering") + placeOf("right_steering") - placeOf("left") - placeOf("right");
        putLength("wheel_base", along.head<2>().norm() / 2);
        const Joint* wheel = jointFor("right");
        for (const Collision& collision :
             wheel ? world_.links[wheel->child].collisions : std::span<const Collision>())
            if (const auto* cylinder = std::get_if<CylinderShape>(&collision.shape))
                putLength("diameter", 2 * cylinder->radius);
            else if (const auto* sphere = std::get_if<SphereShape>(&collision.shape))
                putLength("diameter", 2 * sphere->radius);
        if (!draft_.values.contains("diameter"))
            warnOfCaveat("the rear wheel has no cylinder or sphere to measure; set <wheel_radius>");
        kept_ = {"front_left", "front_right", "send_odom", "send_tf"};
        draft_.topics["tf"] = isSet("send_tf") ? "/tf" : absoluteTopic(unbridgedTfTopic);
        add("AckermannSteering");
    }

    /// Adds a publisher of the wheels' joint states, which only ROS 1's drive plugin publishes itself.
    void giveWheelStates() {
        draft_.name += "_joint_states";
        draft_.values.emplace("joint", value("left"));
        draft_.values.emplace("joint", value("right"));
        draft_.topics = {
            {"joint_states", absoluteTopic(site_.type->valueIn(plugin_, "namespace") + "/joint_states")}};
        addOfFamily("joint_state_publisher");
    }

    void movePlanarly() {
        add("VelocityControl");
        if (!draft_.values.contains("send_tf") || isSet("send_tf"))
            draft_.topics["tf"] = "/tf";
        add("OdometryPublisher");
        kept_.insert({"send_odom", "send_tf"});
    }

    void giveTruePose() {
        kept_ = {"dimensions"};
        const Link* body = findPart(world_.links, value("body"));
        if (target_.generation == Generation::Sim) {
            putRole(draft_.values, "dimensions", "3");
            if (body && !body->modelFromLink.isApprox(Pose::Identity()))
                warnOfCaveat(fmt::format("the link {} is not at the model's origin, whose pose is "
                                         "published in its place; the nearest is the PosePublisher system",
                                         inQuotes(value("body"))));
            return add("OdometryPublisher");
        }

        if (const auto first = std::ranges::find(world_.links, site_.model, &Link::model);
            !body && first != world_.links.end())
            putRole(draft_.values, "body", first->name);
        // P3D accepts no other fixed frame.
        if (value("odom_frame") != "map" && !findPart(world_.links, value("odom_frame")))
            putRole(draft_.values, "odom_frame", "world");
        add("p3d");
    }

    /// ROS 1 lists the joints in one element, and Gazebo Sim with none listed gives them all.
    void giveJointStates() {
        std::vector<std::string> joints;
        for (auto [joint, end] = draft_.values.equal_range("joint"); joint != end; ++joint)
            for (const std::string_view name : split(joint->second, ','))
                joints.emplace_back(trim(name));
        for (const Joint& joint : joints.empty() ? std::span(world_.joints) : std::span<const Joint>())
            if (joint.model == site_.model && joint.moves())
                joints.push_back(joint.name);
        draft_.values.erase("joint");
        for (const std::string& joint :
             target_.generation == Generation::Ros1 ? std::vector{join(joints, ", ")} : joints)
            draft_.values.emplace("joint", joint);
        addOfFamily("joint_state_publisher");
    }

    void switchProjector() {
        const std::string whole = value("projector");
        if (target_.generation == Generation::Ros2) {
            putRole(draft_.values, "body", whole.substr(0, whole.find('/')));
            putRole(draft_.values, "projector", whole.substr(whole.find('/') + 1));
            draft_.topics = {{"switch", draft_.topics["level"]}};
            std::erase_if(draft_.topics, [](const auto& topic) { return topic.second.empty(); });
        } else {
            putRole(draft_.values, "projector", value("body") + "/" + whole);
            draft_.topics = {{"level", draft_.topics["switch"]}, {"texture", "/" + draft_.name + "/texture"}};
        }
        kept_ = {"body"};
        add("projector");
        warnOfCaveat("the projector is switched by an Int32 in ROS 1 and by a Bool in ROS 2, and only ROS "
                     "1 can change its texture");
    }

    /// Replaces the plugin with a `<sensor>`. If the model already has that sensor, it takes over the
    /// plugin's topic and nothing is added.
    void becomeSensor() {
        const std::string ownType = sensorTypeForFamily(site_.type->family);
        const bool onLink = !ownType.empty();
        const bool sim = target_.generation == Generation::Sim;
        kept_ = {"body", "joint", "frame", "rate"};
        if (std::ranges::any_of(world_.sensors, [&](const Sensor& sensor) {
                const auto own = modelPluginOf(world_, sensor);
                return own && own->element == &plugin_ && sensor.tree != none;
            }))
            return;
        const int link = onLink ? linkReadBy(world_, site_) : none;
        ported_.sensorHolder = link == none ? value(onLink ? "body" : "joint") : world_.links[link].name;
        const Joint* joint = findPart(world_.joints, ported_.sensorHolder);
        std::string frame = onLink && !value("frame").empty() ? value("frame") : ported_.sensorHolder;
        if (frame.starts_with('/')) // ROS 2 refuses a leading slash
            frame.erase(0, 1);
        if (!onLink && joint && joint->child != none)
            frame = world_.links[joint->child].name;
        const std::string role = onLink ? ownType : "wrench";
        const std::string type = role == "navsat" && !sim ? "gps" : role;
        Element& sensor =
            ported_.sensor.emplace(named("sensor", draft_.name).set("type", onLink ? type : "force_torque"));
        sensor.add("always_on", "true");
        sensor.add("update_rate", value("rate").empty() ? "0" : value("rate"));
        addPluginNoise(sensor, site_, type, sim ? metresPerDegree : 1);
        if (onLink)
            kept_.insert({"noise", "axis_noise", "accel_noise", "gyro_noise", "velocity_noise",
                          "gyro_density", "gyro_walk", "gyro_time", "gyro_bias", "accel_density",
                          "accel_walk", "accel_time", "accel_bias"});
        Topic& topic = ported_.topics.emplace_back(
            topicFor(role, draft_.topics.contains(role) ? draft_.topics.at(role) : "/" + role));
        topic.frame = frame;
        if (target_.generation == Generation::Sim) {
            sensor.add("topic", (topic.gzName = topic.name).substr(1));
            sensor.add(std::string(target_.frameTag), frame);
            storeGpsOrigin(sensor);
        } else {
            sensor.add(writePlugin(*findPluginType(target_.generation, type + "_sensor"),
                                   {draft_.name, {{"frame", frame}}, draft_.topics}, target_));
        }
    }

    /// A robot without a world has nowhere to state hector's origin, so the sensor keeps it until it is
    /// placed.
    void storeGpsOrigin(Element& sensor) const {
        if (site_.type->name != "hector_gps" || worldElementOf(world_))
            return;
        if (const Georeference origin = georeferenceOfHectorGps(plugin_, {}); origin != Georeference{}) {
            Element& stored = sensor.add(sphericalCoordinatesElement(origin));
            stored.name = storedGpsOriginTag;
            stored.set("xmlns:rigsight", std::string(ownNamespace));
        }
    }

    const World& world_;
    const PluginSite& site_;
    const Element& plugin_;
    const Target& target_;
    const SourceLocation& where_;
    Diagnostics& notes_;
    std::string model_;
    PluginDraft draft_;
    std::set<std::string> kept_;
    PortedPlugin ported_;
};

} // namespace

PortedPlugin portPlugin(const World& world, const PluginSite& site, const Target& target,
                        const SourceLocation& where, Diagnostics& notes) {
    return PluginPorter(world, site, target, where, notes).port();
}

} // namespace rigsight
