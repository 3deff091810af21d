#include "core/formats/plugins/plugin_table.h"

#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/plugins/plugin_roles.h"
#include "core/source/element_path.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// `tag:role=default`, after any of these marks: `!` required, `*` may repeat, `~` ignored, `^` changes only
/// the camera info, `/` holds half the role's value. In the default, `|` stands for a space.
PluginParam rowOf(std::string_view word) {
    const size_t start = word.find_first_not_of("!*~^/");
    const auto marked = [marks = word.substr(0, start)](char mark) {
        return marks.find(mark) != std::string_view::npos;
    };
    const size_t colon = word.find(':');
    const size_t equals = std::min(word.find('='), word.size());
    PluginParam row{.role = std::string(word.substr(colon + 1, equals - colon - 1)),
                    .initial = replaceAll(word.substr(std::min(equals + 1, word.size())), "|", " "),
                    .required = marked('!'),
                    .repeats = marked('*'),
                    .scale = marked('/') ? 2.0 : 1.0};
    Param& param = row.param = paramForRole(row.role);
    param.key = word.substr(start, colon - start);
    if (param.label.empty())
        param.label = param.key;
    if (marked('~') || marked('^')) {
        row.effect = marked('~') ? PluginParam::Effect::Ignored : PluginParam::Effect::InfoOnly;
        param.help +=
            marked('~') ? " The plugin ignores it." : " It changes the camera info, but not the image.";
    }
    if (param.type == ParamType::Text)
        param.initial = row.initial;
    else
        param.initial = parseSetting(param, row.initial.empty() ? "0" : row.initial).value.value();
    return row;
}

PluginType typeOf(Generation generation, std::string name, std::string family, std::string title,
                  PluginHost host, const std::string& rows, std::string caveat = "") {
    const std::array<std::string, 3> common{" robotNamespace:namespace ~alwaysOn:on",
                                            " ros/namespace:namespace", ""};
    PluginType type{generation, std::move(name),  std::move(family), std::move(title), host,
                    {},         std::move(caveat)};
    if (generation != Generation::Sim)
        type.library = "libgazebo_ros_" + type.name + ".so";
    const std::string all = rows + common.at(static_cast<size_t>(generation));
    for (const std::string_view word : splitWords(all))
        type.params.push_back(rowOf(word));
    return type;
}

PluginType inLibrary(std::string library, PluginType type) {
    type.library = std::move(library);
    return type;
}

/// Rows for settings that no other plugin has. `tags` stand between spaces.
std::string ownRows(const std::string& tags) {
    return " " + replaceAll(tags, " ", ":own ") + ":own ";
}

std::vector<PluginType> ros1Plugins() {
    using enum PluginHost;
    const auto ros1 = [](const auto&... parts) { return typeOf(Generation::Ros1, parts...); };
    const std::string camera =
        "cameraName:camera imageTopicName:@image=image_raw cameraInfoTopicName:@info=camera_info "
        "frameName:frame "
        "updateRate:rate=0 ^Cx:cx=0 ^Cy:cy=0 ~CxPrime:cx_prime=0 ^focalLength:focal=0 "
        "^hackBaseline:baseline=0 "
        "^distortionK1:k1=0 ^distortionK2:k2=0 ^distortionK3:k3=0 ^distortionT1:p1=0 ^distortionT2:p2=0 "
        "^autoDistortion:auto_distortion=false borderCrop:crop=true ";
    const std::string depth = camera + "depthImageTopicName:@depth=depth/image_raw "
                                       "depthImageCameraInfoTopicName:@depth_info=depth/camera_info "
                                       "pointCloudTopicName:@points=points pointCloudCutoff:near=0.4 "
                                       "useDepth16UC1Format:millimetres=false ~baseline:other ";
    const std::string triggered = camera + "triggerTopicName:@trigger=image_trigger";
    const std::string laser =
        "topicName:@scan=/world frameName:frame=/world ~gaussianNoise:noise ~updateRate:rate";
    const std::string offsets = " xyzOffset:xyz=0|0|0 rpyOffset:rpy=0|0|0 gaussianNoise:noise=0";
    const std::string drive =
        "commandTopic:@command=cmd_vel odometryTopic:@odometry=odom odometryFrame:odom_frame=odom "
        "robotBaseFrame:body=base_footprint ";
    return {
        ros1("camera", "camera", "Camera", Sensor, camera),
        ros1("triggered_camera", "camera", "Triggered camera", Sensor, triggered),
        ros1("prosilica", "camera", "Prosilica camera", Sensor, camera,
             "only Prosilica's streaming mode carries over; the nearest to polling is a triggered camera"),
        ros1("multicamera", "camera", "Multi-camera", Sensor, camera),
        ros1("triggered_multicamera", "camera", "Triggered multi-camera", Sensor, triggered),
        ros1("thermal_camera", "camera", "hector's thermal camera", Sensor, camera),
        ros1("thermal_depth_camera", "camera", "hector's thermal depth camera", Sensor, camera),
        ros1("openni_kinect", "camera", "Kinect", Sensor, depth + "pointCloudCutoffMax:far=5"),
        ros1("depth_camera", "camera", "Depth camera", Sensor,
             depth + "~pointCloudCutoffMax:other ~reflectanceTopicName:reflectance ~normalsTopicName:normals "
                     "~reduceNormals:thinning=50"),
        ros1("laser", "laser", "Laser", Sensor, laser),
        ros1("gpu_laser", "laser", "GPU laser", Sensor, laser),
        ros1("block_laser", "laser", "Block laser", Sensor,
             "topicName:@old_points=/world frameName:frame=/world gaussianNoise:noise=0 "
             "hokuyoMinIntensity:intensity=101 updateRate:rate=0"),
        ros1("range", "laser", "Range", Sensor,
             "topicName:@range=/range frameName:frame=/world radiation:radiation=ultrasound fov:fov=0.05 "
             "gaussianNoise:noise=0 updateRate:rate=0"),
        ros1("imu_sensor", "imu_sensor", "IMU", Sensor,
             "topicName:@imu=imu_data !frameName:frame updateRateHZ:rate=1 "
             "initialOrientationAsReference:relative=false ~updateRate:step_rate ~bodyName:body" +
                 offsets),
        ros1("bumper", "bumper", "Bumper", Sensor,
             "bumperTopicName:@contacts=bumper_states frameName:frame=world ~updateRate:rate"),
        ros1("imu", "imu", "IMU of a link", Model,
             "!bodyName:body topicName:@imu=/default_imu serviceName:service=/default_imu frameName:frame "
             "updateRate:rate=0" +
                 offsets),
        ros1("p3d", "p3d", "True pose (P3D)", Model,
             "!bodyName:body !topicName:@odometry frameName:odom_frame=world updateRate:rate=0" + offsets),
        ros1("f3d", "f3d", "Force on a link (F3D)", Model,
             "!bodyName:body !topicName:@wrench ~frameName:frame"),
        ros1("ft_sensor", "ft_sensor", "Force-torque", Model,
             "!jointName:joint !topicName:@wrench gaussianNoise:noise=0 updateRate:rate=0"),
        ros1("force", "force", "Force", Model, "!bodyName:body !topicName:@force"),
        ros1("joint_pose_trajectory", "joint_pose_trajectory", "Joint pose trajectory", Model,
             "topicName:@trajectory=set_joint_trajectory serviceName:service=set_joint_trajectory "
             "updateRate:rate=0"),
        ros1("joint_state_publisher", "joint_state_publisher", "Joint states", Model,
             "!jointName:joint :@joint_states=joint_states updateRate:rate=100"),
        ros1("projector", "projector", "Projector", Model,
             "!projector:projector !textureTopicName:@texture !projectorTopicName:@level"),
        ros1("diff_drive", "diff_drive", "Differential drive", Model,
             drive + "leftJoint:left=left_joint rightJoint:right=right_joint wheelSeparation:separation=0.34 "
                     "wheelDiameter:diameter=0.15 "
                     "wheelAcceleration:acceleration=0 wheelTorque:torque=5 updateRate:rate=100 "
                     "odometrySource:source=world "
                     "publishTf:send_odom=true publishOdomTF:send_tf=true publishWheelTF:send_wheels=false "
                     "publishWheelJointState:send_joints=false ~legacyMode:other ~rosDebugLevel:other"),
        ros1("skid_steer_drive", "diff_drive", "Skid steer", Model,
             drive + "leftFrontJoint:left=left_front_joint rightFrontJoint:right=right_front_joint "
                     "leftRearJoint:left=left_rear_joint "
                     "rightRearJoint:right=right_rear_joint wheelSeparation:separation=0.4 "
                     "wheelDiameter:diameter=0.15 torque:torque=5 "
                     "updateRate:rate=100 broadcastTF:send_tf=false covariance_x:variance_x=1e-4 "
                     "covariance_y:variance_y=1e-4 covariance_yaw:variance_yaw=0.01"),
        ros1("planar_move", "planar_move", "Planar move", Model,
             drive + "odometryRate:rate=20 cmdTimeout:timeout=-1"),
        ros1("video", "video", "Video", Visual,
             "topicName:@video=image_raw width:width=320 height:height=240"),
    };
}

std::vector<PluginType> ros2Plugins() {
    using enum PluginHost;
    const auto ros2 = [](const auto&... parts) { return typeOf(Generation::Ros2, parts...); };
    const std::string drive =
        ":@command=cmd_vel :@odometry=odom odometry_frame:odom_frame=odom "
        "robot_base_frame:body=base_footprint "
        "covariance_x:variance_x=1e-5 covariance_y:variance_y=1e-5 covariance_yaw:variance_yaw=1e-3 ";
    return {
        ros2("camera", "camera", "Camera", Sensor,
             "camera_name:camera frame_name:frame triggered:triggered=false ^hack_baseline:baseline=0 "
             "border_crop:crop=true "
             "^cx:cx ^cy:cy ^focal_length:focal=0 ^rectification_matrix:rectification ^P_fx:p_fx ^P_fy:p_fy "
             "^P_cx:p_cx ^P_cy:p_cy "
             "^Tx:tx ^Ty:ty=0 min_depth:near=0.4 max_depth:far :@image=image_raw :@info=camera_info "
             ":@trigger=image_trigger "
             ":@depth=depth/image_raw :@depth_info=depth/camera_info :@points=points"),
        ros2("ray_sensor", "laser", "Ray sensor", Sensor,
             ":@points=~/out output_type:output=sensor_msgs/PointCloud2 frame_name:frame "
             "min_intensity:intensity=0 radiation_type:radiation=infrared"),
        ros2("imu_sensor", "imu_sensor", "IMU", Sensor,
             ":@imu=~/out frame_name:frame initial_orientation_as_reference:relative=false"),
        ros2("gps_sensor", "gps_sensor", "GPS", Sensor, ":@navsat=~/out frame_name:frame"),
        ros2("ackermann_drive", "ackermann", "Ackermann drive", Model,
             drive +
                 "rear_left_joint:left=rear_left_joint rear_right_joint:right=rear_right_joint "
                 "front_left_joint:front_left=front_left_joint "
                 "front_right_joint:front_right=front_right_joint "
                 "left_steering_joint:left_steering=left_steering_joint "
                 "right_steering_joint:right_steering=right_steering_joint "
                 "max_steer:steering_limit=0.6 max_speed:speed=20 update_rate:rate=100 "
                 "publish_odom:send_odom=false "
                 "publish_odom_tf:send_tf=false publish_wheel_tf:send_wheels=false steering_wheel_joint:own "
                 "max_steering_angle:own publish_distance:own publish_steerangle:own "
                 "left_steering_pid_gain:own left_steering_i_range:own "
                 "right_steering_pid_gain:own right_steering_i_range:own linear_velocity_pid_gain:own "
                 "linear_velocity_i_range:own"),
        ros2("bumper", "bumper", "Bumper", Sensor, ":@contacts=bumper_states frame_name:frame=world"),
        ros2("p3d", "p3d", "True pose (P3D)", Model,
             ":@odometry=odom !body_name:body frame_name:odom_frame=world update_rate:rate=0 "
             "xyz_offset:xyz=0|0|0 rpy_offset:rpy=0|0|0 gaussian_noise:noise=0"),
        ros2("ft_sensor", "ft_sensor", "Force-torque", Model,
             ":@wrench=wrench joint_name:joint body_name:body frame_name:frame=world update_rate:rate=0 "
             "gaussian_noise:noise=0"),
        ros2("force", "force", "Force", Model,
             ":@force=gazebo_ros_force !link_name:body force_frame:force_frame=world"),
        ros2("joint_pose_trajectory", "joint_pose_trajectory", "Joint pose trajectory", Model,
             ":@trajectory=set_joint_trajectory update_rate:rate=100"),
        ros2("joint_state_publisher", "joint_state_publisher", "Joint states", Model,
             ":@joint_states=joint_states !*joint_name:joint update_rate:rate=100"),
        ros2("projector", "projector", "Projector", Model,
             ":@switch=switch projector_link:body=projector_link projector_name:projector=projector"),
        ros2("diff_drive", "diff_drive", "Differential drive", Model,
             drive + "num_wheel_pairs:pairs=1 !*left_joint:left !*right_joint:right "
                     "!*wheel_separation:separation !*wheel_diameter:diameter "
                     "max_wheel_torque:torque=5 max_wheel_acceleration:acceleration=0 update_rate:rate=100 "
                     "odometry_source:source=1 "
                     "publish_odom:send_odom=false publish_odom_tf:send_tf=false "
                     "publish_wheel_tf:send_wheels=false"),
        ros2("planar_move", "planar_move", "Planar move", Model,
             drive + "update_rate:step_rate=20 publish_rate:rate=20 publish_odom:send_odom=true "
                     "publish_odom_tf:send_tf=true"),
        ros2("video", "video", "Video", Visual, ":@video=~/image_raw width:width=320 height:height=240"),
    };
}

/// From hector_gazebo, velodyne_simulator, realsense_gazebo_plugin and limo_gazebo_sim.
std::vector<PluginType> vendorPlugins() {
    using enum PluginHost;
    using enum Generation;

    const auto drift = [&](const std::string& start) {
        return ownRows(fmt::format("{0}Offset {0}Drift {0}DriftFrequency {0}ScaleError", start));
    };
    const std::string hector =
        ownRows("offset drift driftFrequency scaleError") + "frameId:frame gaussianNoise:axis_noise ";
    const std::string velodyne =
        " min_range:near=0 max_range:far min_intensity:intensity=0 organize_cloud:own=false";
    const std::string realSense =
        ownRows("prefix colorTopicName depthTopicName infrared1TopicName infrared2TopicName "
                "colorOpticalframeName "
                "depthOpticalframeName infrared1OpticalframeName infrared2OpticalframeName pointCloud "
                "pointCloudTopicName "
                "colorCameraInfoTopicName depthCameraInfoTopicName infrared1CameraInfoTopicName "
                "infrared2CameraInfoTopicName "
                "colorUpdateRate depthUpdateRate infraredUpdateRate") +
        "rangeMinDepth:near rangeMaxDepth:far pointCloudCutoff:other pointCloudCutoffMax:other";
    std::vector<PluginType> types{
        typeOf(Ros1, "hector_imu", "imu", "hector's IMU", Model,
               "bodyName:body topicName:@imu=imu frameId:frame updateRate:rate=0 gaussianNoise:axis_noise "
               "accelGaussianNoise:accel_noise rateGaussianNoise:gyro_noise xyzOffset:xyz=0|0|0 "
               "rpyOffset:rpy=0|0|0 "
               "serviceName:service" +
                   drift("accel") + drift("rate") + drift("yaw") + ownRows("yawGaussianNoise biasTopicName")),
        typeOf(Ros1, "hector_gps", "gps", "hector's GPS", Model,
               "bodyName:body topicName:@navsat=fix updateRate:rate=4 velocityGaussianNoise:velocity_noise" +
                   hector + drift("velocity") +
                   ownRows("velocityTopicName referenceLatitude referenceLongitude referenceHeading "
                           "referenceAltitude "
                           "useWorldSphericalCoordinates status service"),
               "set the world's <spherical_coordinates> to the reference latitude, longitude and altitude of "
               "hector's GPS"),
        typeOf(Ros1, "hector_magnetic", "magnetometer", "hector's magnetometer", Model,
               "bodyName:body topicName:@magnetometer=magnetic updateRate:rate=0" + hector +
                   ownRows("magnitude referenceHeading declination inclination useMagneticFieldMsgs "
                           "useWorldSphericalCoordinates"),
               "the magnetometer now gives a MagneticField, of the world's <magnetic_field>"),
        typeOf(Ros1, "hector_sonar", "laser", "hector's sonar", Sensor,
               "topicName:@range=sonar frameId:frame updateRate:rate=10 gaussianNoise:noise=0" +
                   ownRows("offset drift driftFrequency scaleError")),
        typeOf(
            Ros1, "ackerman", "ackermann", "AgileX's Ackermann drive", Model,
            "commandTopic:@command=cmd_vel odometryTopic:@odometry=odom odometryFrame:odom_frame=odom "
            "robotBaseFrame:body=base_footprint leftRearJoint:left rightRearJoint:right "
            "leftFrontJoint:front_left "
            "rightFrontJoint:front_right leftHingeJoint:left_steering rightHingeJoint:right_steering "
            "wheelSeparation:separation=0.4 wheelDiameter:diameter=0.15 torque:torque=5 updateRate:rate=100 "
            "broadcastTF:send_tf=false"),
        typeOf(Ros1, "realsense", "realsense", "RealSense", Model, realSense,
               "the RealSense's depth is now in float metres, not 16-bit millimetres"),
        typeOf(Ros2, "realsense", "realsense", "RealSense", Model, realSense,
               "the RealSense's depth is now in float metres, not 16-bit millimetres")};
    for (PluginType& type : types)
        if (type.name == "realsense")
            type.library = "librealsense_gazebo_plugin.so";
        else if (type.name.starts_with("hector_"))
            type.library = "libhector_gazebo_ros_" + type.name.substr(7) + ".so";
    for (const std::string name : {"velodyne_laser", "velodyne_gpu_laser"})
        types.push_back(
            typeOf(Ros1, name, "laser", "Velodyne", Sensor,
                   "topicName:@points=/points frameName:frame=/world gaussianNoise:noise=0" + velodyne));
    types.push_back(
        typeOf(Ros2, "velodyne_laser", "laser", "Velodyne", Sensor,
               ":@points=~/out frame_name:frame gaussian_noise:noise=0 tf_prefix:other" + velodyne));
    return types;
}

/// From RotorS, the UUV Simulator, PAL Robotics and Kobuki. The IMUs' defaults are those of an ADIS16448.
std::vector<PluginType> vehiclePlugins() {
    using enum PluginHost;
    using enum Generation;
    const std::string uuv =
        "robot_namespace:namespace !link_name:body update_rate:rate=30 noise_amplitude:other "
        "static_reference_frame:odom_frame=world" +
        ownRows("enable_gazebo_messages enable_local_ned_frame is_on");
    std::vector<PluginType> types{
        inLibrary(
            "librotors_gazebo_imu_plugin.so",
            typeOf(Ros1, "rotors_imu", "imu", "RotorS's IMU", Model,
                   "!linkName:body imuTopic:@imu=imu gyroscopeNoiseDensity:gyro_density=3.394e-4 "
                   "gyroscopeBiasRandomWalk:gyro_walk=3.879e-5 ~gyroscopeRandomWalk:other "
                   "gyroscopeBiasCorrelationTime:gyro_time=1000 gyroscopeTurnOnBiasSigma:gyro_bias=8.727e-3 "
                   "accelerometerNoiseDensity:accel_density=0.004 accelerometerRandomWalk:accel_walk=0.006 "
                   "accelerometerBiasCorrelationTime:accel_time=300 "
                   "accelerometerTurnOnBiasSigma:accel_bias=0.196")),
        inLibrary("librotors_gazebo_odometry_plugin.so",
                  typeOf(Ros1, "rotors_odometry", "p3d", "RotorS's odometry", Model,
                         "!linkName:body odometryTopic:@odometry=odometry parentFrameId:odom_frame=world" +
                             ownRows("poseTopic poseWithCovarianceTopic positionTopic transformTopic "
                                     "childFrameId measurementDivisor "
                                     "measurementDelay unknownDelay noiseNormalPosition "
                                     "noiseNormalQuaternion noiseNormalLinearVelocity "
                                     "noiseNormalAngularVelocity noiseUniformPosition noiseUniformQuaternion "
                                     "noiseUniformLinearVelocity "
                                     "noiseUniformAngularVelocity covarianceImage covarianceImageScale"))),
        inLibrary("libuuv_gazebo_ros_imu_plugin.so",
                  typeOf(Ros1, "uuv_imu", "imu", "UUV Simulator's IMU", Model,
                         uuv +
                             "!sensor_topic:@imu gyroscope_noise_density:gyro_density=3.394e-4 "
                             "gyroscope_random_walk:gyro_walk=3.879e-5 "
                             "gyroscope_bias_correlation_time:gyro_time=1000 "
                             "gyroscope_turn_on_bias_sigma:gyro_bias=8.727e-3 "
                             "accelerometer_noise_density:accel_density=0.004 "
                             "accelerometer_random_walk:accel_walk=0.006 "
                             "accelerometer_bias_correlation_time:accel_time=300 "
                             "accelerometer_turn_on_bias_sigma:accel_bias=0.196" +
                             ownRows("orientation_noise"))),
        inLibrary("libuuv_gazebo_ros_pose_gt_plugin.so",
                  typeOf(Ros1, "uuv_pose", "p3d", "UUV Simulator's true pose", Model,
                         uuv + "!sensor_topic:@odometry noise_sigma:noise=0" +
                             ownRows("publish_ned_odom position_offset orientation_offset"))),
        inLibrary("libgazebo_world_odometry.so",
                  typeOf(Ros1, "pal_odometry", "p3d", "PAL's true pose", Model,
                         "!bodyName:body !topicName:@odometry frameName:odom_frame=world updateRate:rate=0")),
        inLibrary(
            "libgazebo_world_odometry.so",
            typeOf(Ros2, "pal_odometry", "p3d", "PAL's true pose", Model,
                   "!body_name:body !topic_name:@odometry frame_name:odom_frame=world update_rate:rate=0" +
                       ownRows("namespace"))),
        typeOf(Ros1, "kobuki", "diff_drive", "Kobuki", Model,
               "!left_wheel_joint_name:left !right_wheel_joint_name:right !wheel_separation:separation "
               "!wheel_diameter:diameter !torque:torque publish_tf:send_tf=false "
               "velocity_command_timeout:timeout "
               ":@command=mobile_base/commands/velocity :@odometry=odom :odom_frame=odom "
               ":body=base_footprint :send_joints=true" +
                   ownRows("cliff_sensor_left_name cliff_sensor_center_name cliff_sensor_right_name "
                           "cliff_detection_threshold "
                           "bumper_name imu_name wheel_drop_left_sensor_name wheel_drop_right_sensor_name"),
               "Kobuki's IMU, cliff and bumper sensors now publish their own readings, under the names in "
               "the bridge; "
               "nothing turns those into kobuki_msgs events"),
    };
    for (PluginType& type : types)
        type.isForAnyRobot = false;
    return types;
}

std::vector<PluginType> simSystems() {
    using enum PluginHost;
    const auto sim = [](const auto&... parts) { return typeOf(Generation::Sim, parts...); };
    return {
        sim("DiffDrive", "diff_drive", "Differential drive", Model,
            "!*left_joint:left !*right_joint:right wheel_separation:separation=1 /wheel_radius:diameter=0.2 "
            "topic:@command=/model/{}/cmd_vel "
            "odom_topic:@odometry=/model/{}/odometry tf_topic:@tf=/model/{}/tf frame_id:odom_frame "
            "child_frame_id:body "
            "odom_publish_frequency:rate=50 max_linear_acceleration:acceleration=0 "
            "min_linear_acceleration:braking=0 "
            "max_linear_velocity:speed max_angular_velocity:turning",
            "Gazebo Sim's odometry comes from the wheels, so it drifts when they slip"),
        sim("AckermannSteering", "ackermann", "Ackermann drive", Model,
            "!*left_joint:left !*right_joint:right !left_steering_joint:left_steering "
            "!right_steering_joint:right_steering "
            "wheel_base:wheel_base=1 wheel_separation:separation=1 kingpin_width:kingpin=0.8 "
            "/wheel_radius:diameter=0.2 "
            "steering_limit:steering_limit=0.5 max_velocity:speed topic:@command=/model/{}/cmd_vel "
            "odom_topic:@odometry=/model/{}/odometry tf_topic:@tf=/model/{}/tf frame_id:odom_frame "
            "child_frame_id:body "
            "odom_publish_frequency:rate=50",
            "Gazebo Sim takes a command's angular.z for the yaw rate, where Gazebo Classic takes it for the "
            "steering angle"),
        sim("VelocityControl", "planar_move", "Planar move", Model, "topic:@command=/model/{}/cmd_vel",
            "VelocityControl sets all six velocities, so a body that it moves does not fall"),
        sim("OdometryPublisher", "p3d", "True pose", Model,
            "dimensions:dimensions=2 odom_topic:@odometry=/model/{}/odometry tf_topic:@tf "
            "odom_frame:odom_frame robot_base_frame:body "
            "odom_publish_frequency:rate=50 xyz_offset:xyz=0|0|0 rpy_offset:rpy=0|0|0 gaussian_noise:noise=0",
            "OdometryPublisher gives the pose of the whole model, with velocities in the model's own axes"),
        sim("JointTrajectoryController", "joint_pose_trajectory", "Joint trajectory", Model,
            "topic:@trajectory=/model/{}/joint_trajectory *joint_name:joint",
            "JointTrajectoryController drives joints by force; give each its position_p_gain"),
        sim("JointStatePublisher", "joint_state_publisher", "Joint states", Model,
            "!topic:@joint_states *joint_name:joint"),
    };
}

/// How many of the plugin's parameters the type knows.
std::ptrdiff_t fitOf(const Element& plugin, const PluginType& type) {
    return std::ranges::count_if(plugin.children, [&](const Element& child) {
        return type.withKey(child.name) || (child.name == "ros" && type.generation == Generation::Ros2);
    });
}

} // namespace

const PluginParam* PluginType::withRole(std::string_view role) const {
    const auto found = std::ranges::find(params, role, &PluginParam::role);
    return found == params.end() ? nullptr : &*found;
}

const PluginParam* PluginType::withKey(std::string_view key) const {
    const auto found =
        std::ranges::find_if(params, [&](const PluginParam& row) { return row.param.key == key; });
    return found == params.end() || key.empty() ? nullptr : &*found;
}

std::string PluginType::valueIn(const Element& plugin, std::string_view role) const {
    const PluginParam* row = withRole(role);
    if (!row)
        return "";
    const std::string stated = row->param.key.empty() ? "" : textAt(plugin, row->param.key);
    return stated.empty() ? row->initial : stated;
}

const std::vector<PluginType>& pluginTypes() {
    static const std::vector<PluginType> types = [] {
        std::vector<PluginType> all;
        for (const auto list : {ros1Plugins, ros2Plugins, vendorPlugins, vehiclePlugins, simSystems})
            std::ranges::move(list(), std::back_inserter(all));
        return all;
    }();
    return types;
}

const PluginType* findPluginType(Generation generation, std::string_view name) {
    const auto found = std::ranges::find_if(pluginTypes(), [&](const PluginType& type) {
        return type.generation == generation && type.name == name;
    });
    return found == pluginTypes().end() ? nullptr : &*found;
}

const PluginType* pluginTypeOf(const Element& plugin, Generation usual) {
    const std::string& file = plugin.attribute("filename");
    const auto named = std::ranges::find_if(pluginTypes(), [&](const PluginType& type) {
        return type.generation != Generation::Sim && file == type.library;
    });
    if (plugin.name != "plugin" || named == pluginTypes().end())
        return findPluginType(Generation::Sim, gzSystemClassOf(plugin));
    const std::string& name = named->name;
    const PluginType* ros1 = findPluginType(Generation::Ros1, name);
    const PluginType* ros2 = findPluginType(Generation::Ros2, name);
    if (!ros1 || !ros2)
        return ros1 ? ros1 : ros2;
    if (plugin.child("ros")) // whatever else is left over from ROS 1
        return ros2;
    const std::ptrdiff_t lead = fitOf(plugin, *ros2) - fitOf(plugin, *ros1);
    return lead > 0 || (lead == 0 && usual == Generation::Ros2) ? ros2 : ros1;
}

std::string_view sensorTypesFor(const PluginType& type) {
    static const std::map<std::string_view, std::string_view> types{
        {"camera", "camera depth multicamera wideanglecamera"},
        {"triggered_camera", "camera depth wideanglecamera"},
        {"prosilica", "camera depth wideanglecamera"},
        {"thermal_camera", "camera depth wideanglecamera"},
        {"multicamera", "multicamera"},
        {"triggered_multicamera", "multicamera"},
        {"thermal_depth_camera", "depth"},
        {"openni_kinect", "depth"},
        {"depth_camera", "depth"},
        {"laser", "ray lidar"},
        {"block_laser", "ray lidar"},
        {"range", "ray lidar"},
        {"hector_sonar", "ray lidar"},
        {"gpu_laser", "gpu_ray gpu_lidar"},
        {"velodyne_gpu_laser", "gpu_ray gpu_lidar"},
        {"ray_sensor", "ray lidar gpu_ray gpu_lidar"},
        {"velodyne_laser", "ray lidar gpu_ray gpu_lidar"},
        {"imu_sensor", "imu"},
        {"gps_sensor", "gps"},
        {"bumper", "contact"}};
    return types.contains(type.name) ? types.at(type.name) : "";
}

std::string nearestTo(std::string_view family) {
    const std::map<std::string_view, std::string> advice{
        {"f3d", "a force_torque sensor on the joint that carries the link"},
        {"ft_sensor", "a force_torque sensor on a joint"},
        {"force", "the ApplyLinkWrench system in the world, which takes EntityWrench messages"},
        {"projector", "the <projector> element alone, which is always on from Harmonic"},
        {"video", "a still texture"},
    };
    return advice.contains(family) ? advice.at(family) : "";
}

} // namespace rigsight
