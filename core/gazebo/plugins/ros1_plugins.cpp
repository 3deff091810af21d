// Plugin table rows for gazebo_ros_pkgs on ROS 1, and for hector's thermal cameras.

#include "core/gazebo/plugins/plugin_rows.h"

namespace rigsight::plugin_rows {

std::vector<PluginType> ros1Plugins() {
    using enum PluginHost;
    const auto ros1 = [](const auto&... parts) { return pluginType(Generation::Ros1, parts...); };
    const Rows camera = Rows{setting("cameraName", "camera"),
                             topic("imageTopicName", "image", "image_raw"),
                             topic("cameraInfoTopicName", "info", "camera_info"),
                             setting("frameName", "frame"),
                             setting("updateRate", "rate", "0"),
                             cameraInfoOnly(setting("Cx", "cx", "0")),
                             cameraInfoOnly(setting("Cy", "cy", "0")),
                             ignored(setting("CxPrime", "cx_prime", "0")),
                             cameraInfoOnly(setting("focalLength", "focal", "0")),
                             cameraInfoOnly(setting("hackBaseline", "baseline", "0")),
                             cameraInfoOnly(setting("distortionK1", "k1", "0")),
                             cameraInfoOnly(setting("distortionK2", "k2", "0")),
                             cameraInfoOnly(setting("distortionK3", "k3", "0")),
                             cameraInfoOnly(setting("distortionT1", "p1", "0")),
                             cameraInfoOnly(setting("distortionT2", "p2", "0")),
                             cameraInfoOnly(setting("autoDistortion", "auto_distortion", "false")),
                             setting("borderCrop", "crop", "true")};
    const Rows depth =
        camera + Rows{topic("depthImageTopicName", "depth", "depth/image_raw"),
                      topic("depthImageCameraInfoTopicName", "depth_info", "depth/camera_info"),
                      topic("pointCloudTopicName", "points", "points"),
                      setting("pointCloudCutoff", "near", "0.4"),
                      setting("useDepth16UC1Format", "millimetres", "false"),
                      ignored(setting("baseline", "other"))};
    const Rows triggered = camera + Rows{topic("triggerTopicName", "trigger", "image_trigger")};
    const Rows laser =
        Rows{topic("topicName", "scan", "/world"), setting("frameName", "frame", "/world"),
             ignored(setting("gaussianNoise", "noise")), ignored(setting("updateRate", "rate"))};
    const Rows offsets = Rows{setting("xyzOffset", "xyz", "0 0 0"), setting("rpyOffset", "rpy", "0 0 0"),
                              setting("gaussianNoise", "noise", "0")};
    const Rows drive = Rows{
        topic("commandTopic", "command", "cmd_vel"), topic("odometryTopic", "odometry", "odom"),
        setting("odometryFrame", "odom_frame", "odom"), setting("robotBaseFrame", "body", "base_footprint")};
    return {
        ros1("camera", "camera", "Camera", Sensor, camera),
        ros1("triggered_camera", "camera", "Triggered camera", Sensor, triggered),
        ros1("prosilica", "camera", "Prosilica camera", Sensor, camera,
             "only Prosilica's streaming mode carries over; the nearest to polling is a triggered camera"),
        ros1("multicamera", "camera", "Multi-camera", Sensor, camera),
        ros1("triggered_multicamera", "camera", "Triggered multi-camera", Sensor, triggered),
        ros1("thermal_camera", "camera", "hector's thermal camera", Sensor, camera),
        ros1("thermal_depth_camera", "camera", "hector's thermal depth camera", Sensor, camera),
        ros1("openni_kinect", "camera", "Kinect", Sensor,
             depth + Rows{setting("pointCloudCutoffMax", "far", "5")}),
        ros1("depth_camera", "camera", "Depth camera", Sensor,
             depth + Rows{ignored(setting("pointCloudCutoffMax", "other")),
                          ignored(setting("reflectanceTopicName", "reflectance")),
                          ignored(setting("normalsTopicName", "normals")),
                          ignored(setting("reduceNormals", "thinning", "50"))}),
        ros1("laser", "laser", "Laser", Sensor, laser),
        ros1("gpu_laser", "laser", "GPU laser", Sensor, laser),
        ros1("block_laser", "laser", "Block laser", Sensor,
             Rows{topic("topicName", "old_points", "/world"), setting("frameName", "frame", "/world"),
                  setting("gaussianNoise", "noise", "0"), setting("hokuyoMinIntensity", "intensity", "101"),
                  setting("updateRate", "rate", "0")}),
        ros1("range", "laser", "Range", Sensor,
             Rows{topic("topicName", "range", "/range"), setting("frameName", "frame", "/world"),
                  setting("radiation", "radiation", "ultrasound"), setting("fov", "fov", "0.05"),
                  setting("gaussianNoise", "noise", "0"), setting("updateRate", "rate", "0")}),
        ros1("imu_sensor", "imu_sensor", "IMU", Sensor,
             Rows{topic("topicName", "imu", "imu_data"), required(setting("frameName", "frame")),
                  setting("updateRateHZ", "rate", "1"),
                  setting("initialOrientationAsReference", "relative", "false"),
                  ignored(setting("updateRate", "step_rate")), ignored(setting("bodyName", "body"))} +
                 offsets),
        ros1("bumper", "bumper", "Bumper", Sensor,
             Rows{topic("bumperTopicName", "contacts", "bumper_states"),
                  setting("frameName", "frame", "world"), ignored(setting("updateRate", "rate"))}),
        ros1("imu", "imu", "IMU of a link", Model,
             Rows{required(setting("bodyName", "body")), topic("topicName", "imu", "/default_imu"),
                  setting("serviceName", "service", "/default_imu"), setting("frameName", "frame"),
                  setting("updateRate", "rate", "0")} +
                 offsets),
        ros1("p3d", "p3d", "True pose (P3D)", Model,
             Rows{required(setting("bodyName", "body")), required(topic("topicName", "odometry")),
                  setting("frameName", "odom_frame", "world"), setting("updateRate", "rate", "0")} +
                 offsets),
        ros1("f3d", "f3d", "Force on a link (F3D)", Model,
             Rows{required(setting("bodyName", "body")), required(topic("topicName", "wrench")),
                  ignored(setting("frameName", "frame"))}),
        ros1("ft_sensor", "ft_sensor", "Force-torque", Model,
             Rows{required(setting("jointName", "joint")), required(topic("topicName", "wrench")),
                  setting("gaussianNoise", "noise", "0"), setting("updateRate", "rate", "0")}),
        ros1("force", "force", "Force", Model,
             Rows{required(setting("bodyName", "body")), required(topic("topicName", "force"))}),
        ros1("joint_pose_trajectory", "joint_pose_trajectory", "Joint pose trajectory", Model,
             Rows{topic("topicName", "trajectory", "set_joint_trajectory"),
                  setting("serviceName", "service", "set_joint_trajectory"),
                  setting("updateRate", "rate", "0")}),
        ros1("joint_state_publisher", "joint_state_publisher", "Joint states", Model,
             Rows{required(setting("jointName", "joint")), topic("", "joint_states", "joint_states"),
                  setting("updateRate", "rate", "100")}),
        ros1("projector", "projector", "Projector", Model,
             Rows{required(setting("projector", "projector")), required(topic("textureTopicName", "texture")),
                  required(topic("projectorTopicName", "level"))}),
        ros1("diff_drive", "diff_drive", "Differential drive", Model,
             drive +
                 Rows{setting("leftJoint", "left", "left_joint"),
                      setting("rightJoint", "right", "right_joint"),
                      setting("wheelSeparation", "separation", "0.34"),
                      setting("wheelDiameter", "diameter", "0.15"),
                      setting("wheelAcceleration", "acceleration", "0"),
                      setting("wheelTorque", "torque", "5"), setting("updateRate", "rate", "100"),
                      setting("odometrySource", "source", "world"), setting("publishTf", "send_odom", "true"),
                      setting("publishOdomTF", "send_tf", "true"),
                      setting("publishWheelTF", "send_wheels", "false"),
                      setting("publishWheelJointState", "send_joints", "false"),
                      ignored(setting("legacyMode", "other")), ignored(setting("rosDebugLevel", "other"))}),
        ros1("skid_steer_drive", "diff_drive", "Skid steer", Model,
             drive + Rows{setting("leftFrontJoint", "left", "left_front_joint"),
                          setting("rightFrontJoint", "right", "right_front_joint"),
                          setting("leftRearJoint", "left", "left_rear_joint"),
                          setting("rightRearJoint", "right", "right_rear_joint"),
                          setting("wheelSeparation", "separation", "0.4"),
                          setting("wheelDiameter", "diameter", "0.15"), setting("torque", "torque", "5"),
                          setting("updateRate", "rate", "100"), setting("broadcastTF", "send_tf", "false"),
                          setting("covariance_x", "variance_x", "1e-4"),
                          setting("covariance_y", "variance_y", "1e-4"),
                          setting("covariance_yaw", "variance_yaw", "0.01")}),
        ros1("planar_move", "planar_move", "Planar move", Model,
             drive + Rows{setting("odometryRate", "rate", "20"), setting("cmdTimeout", "timeout", "-1")}),
        ros1("video", "video", "Video", Visual,
             Rows{topic("topicName", "video", "image_raw"), setting("width", "width", "320"),
                  setting("height", "height", "240")}),
    };
}

} // namespace rigsight::plugin_rows
