// Plugin table rows for the Gazebo Sim systems that replace Gazebo Classic's model plugins.

#include "core/gazebo/plugins/plugin_rows.h"

namespace rigsight::plugin_rows {

std::vector<PluginType> simSystems() {
    using enum PluginHost;
    const auto sim = [](const auto&... parts) { return pluginType(Generation::Sim, parts...); };
    return {
        sim("DiffDrive", "diff_drive", "Differential drive", Model,
            Rows{repeated(required(setting("left_joint", "left"))),
                 repeated(required(setting("right_joint", "right"))),
                 setting("wheel_separation", "separation", "1"),
                 asRadius(setting("wheel_radius", "diameter", "0.2")),
                 topic("topic", "command", "/model/{}/cmd_vel"),
                 topic("odom_topic", "odometry", "/model/{}/odometry"),
                 topic("tf_topic", "tf", "/model/{}/tf"), setting("frame_id", "odom_frame"),
                 setting("child_frame_id", "body"), setting("odom_publish_frequency", "rate", "50"),
                 setting("max_linear_acceleration", "acceleration", "0"),
                 setting("min_linear_acceleration", "braking", "0"), setting("max_linear_velocity", "speed"),
                 setting("max_angular_velocity", "turning")},
            "Gazebo Sim's odometry comes from the wheels, so it drifts when they slip"),
        sim("AckermannSteering", "ackermann", "Ackermann drive", Model,
            Rows{repeated(required(setting("left_joint", "left"))),
                 repeated(required(setting("right_joint", "right"))),
                 required(setting("left_steering_joint", "left_steering")),
                 required(setting("right_steering_joint", "right_steering")),
                 setting("wheel_base", "wheel_base", "1"), setting("wheel_separation", "separation", "1"),
                 setting("kingpin_width", "kingpin", "0.8"),
                 asRadius(setting("wheel_radius", "diameter", "0.2")),
                 setting("steering_limit", "steering_limit", "0.5"), setting("max_velocity", "speed"),
                 topic("topic", "command", "/model/{}/cmd_vel"),
                 topic("odom_topic", "odometry", "/model/{}/odometry"),
                 topic("tf_topic", "tf", "/model/{}/tf"), setting("frame_id", "odom_frame"),
                 setting("child_frame_id", "body"), setting("odom_publish_frequency", "rate", "50")},
            "Gazebo Sim takes a command's angular.z for the yaw rate, where Gazebo Classic takes it for the "
            "steering angle"),
        sim("VelocityControl", "planar_move", "Planar move", Model,
            Rows{topic("topic", "command", "/model/{}/cmd_vel")},
            "VelocityControl sets all six velocities, so a body that it moves does not fall"),
        sim("OdometryPublisher", "p3d", "True pose", Model,
            Rows{setting("dimensions", "dimensions", "2"),
                 topic("odom_topic", "odometry", "/model/{}/odometry"), topic("tf_topic", "tf"),
                 setting("odom_frame", "odom_frame"), setting("robot_base_frame", "body"),
                 setting("odom_publish_frequency", "rate", "50"), setting("xyz_offset", "xyz", "0 0 0"),
                 setting("rpy_offset", "rpy", "0 0 0"), setting("gaussian_noise", "noise", "0")},
            "OdometryPublisher gives the pose of the whole model, with velocities in the model's own axes"),
        sim("JointTrajectoryController", "joint_pose_trajectory", "Joint trajectory", Model,
            Rows{topic("topic", "trajectory", "/model/{}/joint_trajectory"),
                 repeated(setting("joint_name", "joint"))},
            "JointTrajectoryController drives joints by force; give each its position_p_gain"),
        sim("JointStatePublisher", "joint_state_publisher", "Joint states", Model,
            Rows{required(topic("topic", "joint_states")), repeated(setting("joint_name", "joint"))}),
    };
}

} // namespace rigsight::plugin_rows
