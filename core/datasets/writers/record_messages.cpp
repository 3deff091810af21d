#include "core/datasets/writers/record_messages.h"

#include "core/base/text.h"
#include "core/ros/messages/message_parts.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"

namespace rigsight {
namespace {

/// The topic role for the `<topic>` of a sensor whose data no bridge carries.
constexpr const char* ownTopicRole = "own";

Json axesIn(const Json& fields, const char* key) {
    return axesOf(fields[key].get<std::vector<double>>());
}

Json poseIn(const Json& fields) {
    return {{"position", axesIn(fields, "position")}, {"orientation", axesIn(fields, "orientation")}};
}

/// Returns the variance of the white noise configured under the path `holder`.
double varianceAt(const Config& config, const std::string& holder) {
    return config.text(holder + "/noise/@type") == "none"
               ? 0
               : std::pow(config.number(holder + "/noise/stddev"), 2);
}

Json imuMessageOf(const Sensor& sensor, const Config& config, const Json& fields) {
    const double ofPlugin = std::pow(statedPluginNoiseOf(sensor), 2);
    Json message{{"orientation", axesIn(fields, "orientation")}};
    // The plugin adds its noise to a quaternion, which holds half angles, hence the factor of 4 in variance.
    message["orientation_covariance"] =
        diagonalOf(std::vector(3, std::pow(config.number("imu/orientation_noise"), 2) + 4 * ofPlugin));
    for (const std::string instrument : {"angular_velocity", "linear_acceleration"}) {
        std::vector<double> variances;
        for (const char* axis : {"/x", "/y", "/z"})
            variances.push_back(varianceAt(config, "imu/" + instrument + axis) + ofPlugin);
        message[instrument] = axesIn(fields, instrument.c_str());
        message[instrument + "_covariance"] = diagonalOf(variances);
    }
    return message;
}

/// Returns the messages for the values that a sensor plugin outputs.
std::vector<RecordMessage> messagesOfValues(Json fields) {
    std::vector<RecordMessage> messages;
    if (fields.value("position", Json()).size() == 3 && fields.value("orientation", Json()).size() == 4) {
        messages.push_back({ownTopicRole, "geometry_msgs/PoseStamped", {{"pose", poseIn(fields)}}, "world"});
        fields.erase("position");
        fields.erase("orientation");
    }
    for (const auto& [key, value] : fields.items())
        if (key != "time" && key != "frame_id")
            messages.push_back({ownTopicRole,
                                "std_msgs/Float64MultiArray",
                                {{"data", value.is_array() ? value : Json::array({value})}},
                                "",
                                "/" + key});
    return messages;
}

} // namespace

Json fieldsIn(const RecordReading& record) {
    Json fields;
    for (const auto& [name, value] : record.fields)
        fields[toLower(name)] = std::visit([](const auto& held) { return Json(held); }, value);
    return fields;
}

std::vector<RecordMessage> messagesOfRecord(const DatasetSetup& setup, const RecordedSensor& sensor,
                                            const std::string& name, const Json& fields) {
    const auto axes = [&](const char* key) { return axesIn(fields, key); };
    const auto frame = [&](const char* key) {
        const auto known = setup.linkFrames.find(fields[key]);
        return known == setup.linkFrames.end() ? fields[key].get<std::string>() : known->second;
    };
    const Config config(kindOf(*sensor.sensor), sensor.sensor->settings);
    const auto variance = [&](const std::string& holder) { return varianceAt(config, holder); };
    const auto one = [&](std::string type, Json content) {
        return std::vector<RecordMessage>{{name, std::move(type), std::move(content)}};
    };
    if (name == "camera_info")
        return {{"info", "sensor_msgs/CameraInfo", fields}};
    if (name == "imu")
        return one("sensor_msgs/Imu", imuMessageOf(*sensor.sensor, config, fields));
    if (name == "odometry") {
        RecordMessage message{
            name,
            "nav_msgs/Odometry",
            {{"child_frame_id", frame("child_frame_id")},
             {"pose", {{"pose", poseIn(fields)}}},
             {"twist",
              {{"twist",
                {{"linear", axes("body_linear_velocity")}, {"angular", axes("body_angular_velocity")}}}}}},
            frame("frame_id")};
        for (const char* part : {"pose", "twist"}) // both get the covariance, as in Gazebo's plugin
            message.fields[part]["covariance"] =
                diagonalOf(std::vector(6, std::pow(config.number("gaussian_noise"), 2)));
        if (const auto scene =
                std::ranges::find(setup.fixedTransforms, setup.sceneFrame, &FrameTransform::child);
            scene != setup.fixedTransforms.end() && message.frame == scene->parent) {
            message.frame = scene->child;
            message.fields["pose"]["pose"] =
                rosPoseOf(scene->parentFromChild.inverse() *
                          Eigen::Translation3d(Vec3(fields["position"].get<std::vector<double>>().data())) *
                          Quaternion(fields["orientation"].get<std::vector<double>>().data()));
        }
        return {message};
    }
    if (name == "air_pressure")
        return one("sensor_msgs/FluidPressure",
                   {{"fluid_pressure", fields["pressure"]}, {"variance", variance("air_pressure/pressure")}});
    if (name == "altimeter")
        return one("ros_gz_interfaces/Altimeter", fields);
    if (name == "magnetometer")
        return one(
            "sensor_msgs/MagneticField",
            {{"magnetic_field", axes("magnetic_field")},
             {"magnetic_field_covariance", diagonalOf({variance("magnetometer/x"), variance("magnetometer/y"),
                                                       variance("magnetometer/z")})}});
    if (name == "navsat") {
        const double across = variance("navsat/position_sensing/horizontal");
        Json fix = fields;
        fix["status"] = {{"status", fields["has_fix"].get<bool>() ? 0 : -1}, {"service", 1}};
        fix["position_covariance"] =
            diagonalOf({across, across, variance("navsat/position_sensing/vertical")});
        fix["position_covariance_type"] = across > 0 ? 2 : 0;
        return one("sensor_msgs/NavSatFix", fix);
    }
    if (name == "dvl") {
        const double each = variance("gz:dvl/tracking/bottom_mode");
        return {{ownTopicRole,
                 "geometry_msgs/TwistWithCovarianceStamped",
                 {{"twist",
                   {{"twist", {{"linear", axes("velocity")}}},
                    {"covariance", diagonalOf({each, each, each, 0, 0, 0})}}}}},
                {ownTopicRole,
                 "sensor_msgs/Range",
                 {{"min_range", config.number("gz:dvl/minimum_range")},
                  {"max_range", config.number("gz:dvl/maximum_range")},
                  {"range", fields["bottom_lock"].get<bool>() ? fields["altitude"].get<double>() : INFINITY}},
                 "",
                 "/altitude"}};
    }
    return name == "values" ? messagesOfValues(fields) : std::vector<RecordMessage>();
}

} // namespace rigsight
