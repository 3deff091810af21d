// Plugin table rows for Gazebo Classic plugins from outside gazebo_ros_pkgs.

#include "core/gazebo/plugins/plugin_rows.h"

#include <fmt/core.h>

namespace rigsight::plugin_rows {

/// The plugins of hector_gazebo, velodyne_simulator, realsense_gazebo_plugin and limo_gazebo_sim.
std::vector<PluginType> vendorPlugins() {
    using enum PluginHost;
    using enum Generation;

    const auto drift = [&](const std::string& start) {
        return ownRows(fmt::format("{0}Offset {0}Drift {0}DriftFrequency {0}ScaleError", start));
    };
    const Rows hector = ownRows("offset drift driftFrequency scaleError") +
                        Rows{setting("frameId", "frame"), setting("gaussianNoise", "axis_noise")};
    const Rows velodyne =
        Rows{setting("min_range", "near", "0"), setting("max_range", "far"),
             setting("min_intensity", "intensity", "0"), setting("organize_cloud", "own", "false")};
    const Rows realSense =
        ownRows("prefix colorTopicName depthTopicName infrared1TopicName infrared2TopicName "
                "colorOpticalframeName depthOpticalframeName infrared1OpticalframeName "
                "infrared2OpticalframeName pointCloud pointCloudTopicName colorCameraInfoTopicName "
                "depthCameraInfoTopicName infrared1CameraInfoTopicName infrared2CameraInfoTopicName "
                "colorUpdateRate depthUpdateRate infraredUpdateRate") +
        Rows{setting("rangeMinDepth", "near"), setting("rangeMaxDepth", "far"),
             setting("pointCloudCutoff", "other"), setting("pointCloudCutoffMax", "other")};
    std::vector<PluginType> types{
        pluginType(Ros1, "hector_imu", "imu", "hector's IMU", Model,
                   Rows{setting("bodyName", "body"), topic("topicName", "imu", "imu"),
                        setting("frameId", "frame"), setting("updateRate", "rate", "0"),
                        setting("gaussianNoise", "axis_noise"), setting("accelGaussianNoise", "accel_noise"),
                        setting("rateGaussianNoise", "gyro_noise"), setting("xyzOffset", "xyz", "0 0 0"),
                        setting("rpyOffset", "rpy", "0 0 0"), setting("serviceName", "service")} +
                       drift("accel") + drift("rate") + drift("yaw") +
                       ownRows("yawGaussianNoise biasTopicName")),
        pluginType(
            Ros1, "hector_gps", "gps", "hector's GPS", Model,
            Rows{setting("bodyName", "body"), topic("topicName", "navsat", "fix"),
                 setting("updateRate", "rate", "4"), setting("velocityGaussianNoise", "velocity_noise")} +
                hector + drift("velocity") +
                Rows{setting("referenceLatitude", "origin"), setting("referenceLongitude", "origin"),
                     setting("referenceHeading", "origin"), setting("referenceAltitude", "origin"),
                     setting("useWorldSphericalCoordinates", "origin")} +
                ownRows("velocityTopicName status service"),
            "set the world's <spherical_coordinates> to the reference latitude, longitude, altitude and "
            "heading of hector's GPS"),
        pluginType(Ros1, "hector_magnetic", "magnetometer", "hector's magnetometer", Model,
                   Rows{setting("bodyName", "body"), topic("topicName", "magnetometer", "magnetic"),
                        setting("updateRate", "rate", "0")} +
                       hector +
                       ownRows("magnitude referenceHeading declination inclination useMagneticFieldMsgs "
                               "useWorldSphericalCoordinates"),
                   "the magnetometer now gives a MagneticField, of the world's <magnetic_field>"),
        pluginType(Ros1, "hector_sonar", "laser", "hector's sonar", Sensor,
                   Rows{topic("topicName", "range", "sonar"), setting("frameId", "frame"),
                        setting("updateRate", "rate", "10"), setting("gaussianNoise", "noise", "0")} +
                       ownRows("offset drift driftFrequency scaleError")),
        pluginType(Ros1, "ackerman", "ackermann", "AgileX's Ackermann drive", Model,
                   Rows{topic("commandTopic", "command", "cmd_vel"),
                        topic("odometryTopic", "odometry", "odom"),
                        setting("odometryFrame", "odom_frame", "odom"),
                        setting("robotBaseFrame", "body", "base_footprint"), setting("leftRearJoint", "left"),
                        setting("rightRearJoint", "right"), setting("leftFrontJoint", "front_left"),
                        setting("rightFrontJoint", "front_right"), setting("leftHingeJoint", "left_steering"),
                        setting("rightHingeJoint", "right_steering"),
                        setting("wheelSeparation", "separation", "0.4"),
                        setting("wheelDiameter", "diameter", "0.15"), setting("torque", "torque", "5"),
                        setting("updateRate", "rate", "100"), setting("broadcastTF", "send_tf", "false")}),
        pluginType(Ros1, "realsense", "realsense", "RealSense", Model, realSense,
                   "the RealSense's depth is now in float metres, not 16-bit millimetres"),
        pluginType(Ros2, "realsense", "realsense", "RealSense", Model, realSense,
                   "the RealSense's depth is now in float metres, not 16-bit millimetres")};
    for (PluginType& type : types)
        if (type.name == "realsense")
            type.library = "librealsense_gazebo_plugin.so";
        else if (type.name.starts_with("hector_"))
            type.library = "libhector_gazebo_ros_" + type.name.substr(7) + ".so";
    for (const std::string name : {"velodyne_laser", "velodyne_gpu_laser"})
        types.push_back(
            pluginType(Ros1, name, "laser", "Velodyne", Sensor,
                       Rows{topic("topicName", "points", "/points"), setting("frameName", "frame", "/world"),
                            setting("gaussianNoise", "noise", "0")} +
                           velodyne));
    types.push_back(pluginType(Ros2, "velodyne_laser", "laser", "Velodyne", Sensor,
                               Rows{topic("", "points", "~/out"), setting("frame_name", "frame"),
                                    setting("gaussian_noise", "noise", "0"), setting("tf_prefix", "other")} +
                                   velodyne));
    return types;
}

/// The plugins of RotorS, the UUV Simulator, PAL Robotics and Kobuki. The IMUs' defaults are those of an
/// ADIS16448.
std::vector<PluginType> vehiclePlugins() {
    using enum PluginHost;
    using enum Generation;
    const Rows uuv = Rows{setting("robot_namespace", "namespace"), required(setting("link_name", "body")),
                          setting("update_rate", "rate", "30"), setting("noise_amplitude", "other"),
                          setting("static_reference_frame", "odom_frame", "world")} +
                     ownRows("enable_gazebo_messages enable_local_ned_frame is_on");
    std::vector<PluginType> types;
    const auto add = [&](const char* library, Generation generation, const char* name, const char* family,
                         const char* title, const Rows& rows, const char* caveat = "") {
        types.push_back(pluginType(generation, name, family, title, Model, rows, caveat));
        types.back().library = library;
        types.back().isForAnyRobot = false;
    };
    add("librotors_gazebo_imu_plugin.so", Ros1, "rotors_imu", "imu", "RotorS's IMU",
        Rows{required(setting("linkName", "body")), topic("imuTopic", "imu", "imu"),
             setting("gyroscopeNoiseDensity", "gyro_density", "3.394e-4"),
             setting("gyroscopeBiasRandomWalk", "gyro_walk", "3.879e-5"),
             ignored(setting("gyroscopeRandomWalk", "other")),
             setting("gyroscopeBiasCorrelationTime", "gyro_time", "1000"),
             setting("gyroscopeTurnOnBiasSigma", "gyro_bias", "8.727e-3"),
             setting("accelerometerNoiseDensity", "accel_density", "0.004"),
             setting("accelerometerRandomWalk", "accel_walk", "0.006"),
             setting("accelerometerBiasCorrelationTime", "accel_time", "300"),
             setting("accelerometerTurnOnBiasSigma", "accel_bias", "0.196")});
    add("librotors_gazebo_odometry_plugin.so", Ros1, "rotors_odometry", "p3d", "RotorS's odometry",
        Rows{required(setting("linkName", "body")), topic("odometryTopic", "odometry", "odometry"),
             setting("parentFrameId", "odom_frame", "world")} +
            ownRows("poseTopic poseWithCovarianceTopic positionTopic transformTopic childFrameId "
                    "measurementDivisor measurementDelay unknownDelay noiseNormalPosition "
                    "noiseNormalQuaternion noiseNormalLinearVelocity noiseNormalAngularVelocity "
                    "noiseUniformPosition noiseUniformQuaternion noiseUniformLinearVelocity "
                    "noiseUniformAngularVelocity covarianceImage covarianceImageScale"));
    add("libuuv_gazebo_ros_imu_plugin.so", Ros1, "uuv_imu", "imu", "UUV Simulator's IMU",
        uuv + Rows{required(topic("sensor_topic", "imu")),
                   setting("gyroscope_noise_density", "gyro_density", "3.394e-4"),
                   setting("gyroscope_random_walk", "gyro_walk", "3.879e-5"),
                   setting("gyroscope_bias_correlation_time", "gyro_time", "1000"),
                   setting("gyroscope_turn_on_bias_sigma", "gyro_bias", "8.727e-3"),
                   setting("accelerometer_noise_density", "accel_density", "0.004"),
                   setting("accelerometer_random_walk", "accel_walk", "0.006"),
                   setting("accelerometer_bias_correlation_time", "accel_time", "300"),
                   setting("accelerometer_turn_on_bias_sigma", "accel_bias", "0.196"),
                   setting("orientation_noise", "own")});
    add("libuuv_gazebo_ros_pose_gt_plugin.so", Ros1, "uuv_pose", "p3d", "UUV Simulator's true pose",
        uuv + Rows{required(topic("sensor_topic", "odometry")), setting("noise_sigma", "noise", "0")} +
            ownRows("publish_ned_odom position_offset orientation_offset"));
    add("libgazebo_world_odometry.so", Ros1, "pal_odometry", "p3d", "PAL's true pose",
        Rows{required(setting("bodyName", "body")), required(topic("topicName", "odometry")),
             setting("frameName", "odom_frame", "world"), setting("updateRate", "rate", "0")});
    add("libgazebo_world_odometry.so", Ros2, "pal_odometry", "p3d", "PAL's true pose",
        Rows{required(setting("body_name", "body")), required(topic("topic_name", "odometry")),
             setting("frame_name", "odom_frame", "world"), setting("update_rate", "rate", "0"),
             setting("namespace", "own")});
    add("libgazebo_ros_kobuki.so", Ros1, "kobuki", "diff_drive", "Kobuki",
        Rows{required(setting("left_wheel_joint_name", "left")),
             required(setting("right_wheel_joint_name", "right")),
             required(setting("wheel_separation", "separation")),
             required(setting("wheel_diameter", "diameter")), required(setting("torque", "torque")),
             setting("publish_tf", "send_tf", "false"), setting("velocity_command_timeout", "timeout"),
             topic("", "command", "mobile_base/commands/velocity"), topic("", "odometry", "odom"),
             setting("", "odom_frame", "odom"), setting("", "body", "base_footprint"),
             setting("", "send_joints", "true")} +
            ownRows("cliff_sensor_left_name cliff_sensor_center_name cliff_sensor_right_name "
                    "cliff_detection_threshold bumper_name imu_name wheel_drop_left_sensor_name "
                    "wheel_drop_right_sensor_name"),
        "Kobuki's IMU, cliff and bumper sensors now publish their own readings, under the names in the "
        "bridge; nothing turns those into kobuki_msgs events");
    return types;
}

} // namespace rigsight::plugin_rows
