#include "core/gazebo/plugins/plugin_roles.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace rigsight {
namespace {

struct Meaning {
    std::string_view role, label;
    ParamType type;
    std::string_view help;
    Unit unit = Unit::None;
};

using ParamType::Flag, ParamType::Integer, ParamType::Number, ParamType::Text;

constexpr auto meanings = std::to_array<Meaning>({
    {"namespace", "Namespace", Text, "A prefix for each topic that does not start with a slash."},
    {"camera", "Camera name", Text, "A prefix for the camera's topics."},
    {"frame", "Frame", Text, "The frame that messages are stamped with."},
    {"rate", "Rate", Number, "The highest number of messages per second; 0 sets no limit.", Unit::Hertz},
    {"step_rate", "Control rate", Number, "How often the command is applied.", Unit::Hertz},
    {"on", "Always on", Flag, "Many files state this parameter."},
    {"cx", "Centre x", Number, "With ROS 1, 0 gives (width + 1) / 2.", Unit::Pixel},
    {"cy", "Centre y", Number, "With ROS 1, 0 gives (height + 1) / 2.", Unit::Pixel},
    {"cx_prime", "Centre x'", Number, "The principal point's x for the right camera of a pair.", Unit::Pixel},
    {"focal", "Focal length", Number, "0 takes it from the field of view.", Unit::Pixel},
    {"baseline", "Baseline", Number, "P's fourth number is minus the focal length times this.", Unit::Metre},
    {"k1", "k1", Number, "Radial distortion."},
    {"k2", "k2", Number, "Radial distortion."},
    {"k3", "k3", Number, "Radial distortion."},
    {"p1", "p1", Number, "Tangential distortion."},
    {"p2", "p2", Number, "Tangential distortion."},
    {"auto_distortion", "From the lens", Flag, "Reports the camera's own coefficients instead of these."},
    {"crop", "Crop the border", Flag, "Hides the black border that distortion leaves."},
    {"triggered", "Triggered", Flag, "Takes an image only when asked to."},
    {"rectification", "R", Text, "Nine numbers, row by row."},
    {"p_fx", "P: fx", Number, "The default is the value in K.", Unit::Pixel},
    {"p_fy", "P: fy", Number, "The default is the value in K.", Unit::Pixel},
    {"p_cx", "P: cx", Number, "The default is the value in K.", Unit::Pixel},
    {"p_cy", "P: cy", Number, "The default is the value in K.", Unit::Pixel},
    {"tx", "P: Tx", Number, "The default is computed from the baseline."},
    {"ty", "P: Ty", Number, "The vertical baseline term, for cameras that are one above the other."},
    {"near", "Nearest", Number, "Nearer depths give no reading.", Unit::Metre},
    {"far", "Farthest", Number, "Farther depths give no reading, whatever the far clip.", Unit::Metre},
    {"millimetres", "16-bit depth", Flag, "Publishes depth as whole millimetres instead of float metres."},
    {"normals", "Normals", Text, "The topic of surface normals, which only Gazebo 9 gives."},
    {"reflectance", "Reflectance", Text, "The topic of reflectance, which only Gazebo 9 gives."},
    {"thinning", "Thin normals", Integer, "Publishes only every Nth normal."},
    {"noise", "Noise", Number, "The standard deviation that the plugin adds."},
    {"intensity", "Least intensity", Number, "Weaker returns are reported with this intensity."},
    {"radiation", "Radiation", Text, "ultrasound or infrared."},
    {"fov", "Field of view", Number,
     "The value that the message reports. The sensor's rays decide what is measured.", Unit::Radian},
    {"output", "Message", Text, "sensor_msgs/ and then LaserScan, PointCloud2, PointCloud or Range."},
    {"xyz", "Shift", Text, "x, y and z to add to the position."},
    {"rpy", "Turn", Text, "Roll, pitch and yaw to add to the orientation. The file has them in radians."},
    {"relative", "From the start", Flag,
     "Measures the orientation from the initial orientation, and not from the world's axes."},
    {"service", "Service", Text, "The name of the plugin's service."},
    {"body", "Link", Text, "The link that the plugin measures, pushes or drives."},
    {"joint", "Joint", Text, "The joint that the plugin measures or moves."},
    {"force_frame", "Axes", Text, "world or link."},
    {"projector", "Projector", Text, "The projector that the plugin switches."},
    {"left", "Left joint", Text, "The joint of a wheel on the left."},
    {"right", "Right joint", Text, "The joint of a wheel on the right."},
    {"pairs", "Wheel pairs", Integer,
     "Each pair of wheels needs its two joints, its separation and its diameter."},
    {"separation", "Separation", Number, "The distance between the left and the right wheels.", Unit::Metre},
    {"diameter", "Wheel diameter", Number, "The size of the driven wheels.", Unit::Metre},
    {"acceleration", "Acceleration", Number,
     "The highest acceleration, in m/s². In Gazebo Classic, 0 sets no limit."},
    {"braking", "Braking", Number, "The lowest acceleration, in m/s². It is negative."},
    {"speed", "Top speed", Number, "In m/s."},
    {"turning", "Top turn rate", Number, "In rad/s."},
    {"torque", "Torque", Number, "The highest torque of each wheel, in N m."},
    {"source", "Odometry from", Text, "world or encoder; with ROS 2, 1 or 0."},
    {"odom_frame", "Fixed frame", Text, "The frame that the pose is measured in."},
    {"send_odom", "Publish odometry", Flag, "Whether there is an odometry topic."},
    {"send_tf", "Publish its TF", Flag,
     "Whether the transform from the fixed frame to the link is published."},
    {"send_wheels", "Wheels' TF", Flag, "Whether the wheels' frames are published."},
    {"send_joints", "Wheels' states", Flag, "Whether the wheels' angles go to joint_states."},
    {"variance_x", "Variance x", Number, "A variance that is reported with the odometry."},
    {"variance_y", "Variance y", Number, "A variance that is reported with the odometry."},
    {"variance_yaw", "Variance yaw", Number, "A variance that is reported with the odometry."},
    {"timeout", "Timeout", Number,
     "The robot stops this long after the last command. If negative, it never stops.", Unit::Second},
    {"dimensions", "Dimensions", Integer, "2 leaves out height, roll and pitch."},
    {"width", "Width", Integer, "Of the texture.", Unit::Pixel},
    {"height", "Height", Integer, "Of the texture.", Unit::Pixel},
    {"front_left", "Front left joint", Text, "The joint that the front left wheel spins on."},
    {"front_right", "Front right joint", Text, "The joint that the front right wheel spins on."},
    {"left_steering", "Left steering joint", Text, "The joint that steers the left wheel."},
    {"right_steering", "Right steering joint", Text, "The joint that steers the right wheel."},
    {"steering_limit", "Steering limit", Number, "The largest steering angle.", Unit::Radian},
    {"wheel_base", "Wheelbase", Number, "The distance between the front and the rear axle.", Unit::Metre},
    {"kingpin", "Kingpin width", Number, "The distance between the two steering joints.", Unit::Metre},
    {"axis_noise", "Noise", Text, "The standard deviation, for all axes or for each of three."},
    {"accel_noise", "Accelerometer noise", Text,
     "The standard deviation in m/s², for all axes or for each of three."},
    {"gyro_noise", "Gyroscope noise", Text,
     "The standard deviation in rad/s, for all axes or for each of three."},
    {"velocity_noise", "Velocity noise", Text,
     "The standard deviation in m/s, for all axes or for each of three."},
    {"gyro_density", "Gyroscope noise density", Number, "In rad/s/√Hz."},
    {"gyro_walk", "Gyroscope random walk", Number, "The random walk of the gyroscope's bias, in rad/s²/√Hz."},
    {"gyro_time", "Gyroscope correlation time", Number, "Of its bias.", Unit::Second},
    {"gyro_bias", "Gyroscope turn-on bias", Number, "The standard deviation, in rad/s."},
    {"accel_density", "Accelerometer noise density", Number, "In m/s²/√Hz."},
    {"accel_walk", "Accelerometer random walk", Number,
     "The random walk of the accelerometer's bias, in m/s³/√Hz."},
    {"accel_time", "Accelerometer correlation time", Number, "Of its bias.", Unit::Second},
    {"accel_bias", "Accelerometer turn-on bias", Number, "The standard deviation, in m/s²."},
    {"origin", "", Text, "Part of the reference point that the GPS measures from."},
    {"own", "", Text, "Only this plugin has this parameter."},
    {"other", "Legacy option", Text, "Only older releases read this parameter."},
});

constexpr auto messages = std::to_array<Message>({
    {"image", "sensor_msgs/Image", "Image"},
    {"info", "sensor_msgs/CameraInfo", "CameraInfo"},
    {"depth", "sensor_msgs/Image", "Image"},
    {"depth_info", "sensor_msgs/CameraInfo", "CameraInfo"},
    {"points", "sensor_msgs/PointCloud2", "PointCloudPacked"},
    {"old_points", "sensor_msgs/PointCloud", ""},
    {"labels", "sensor_msgs/Image", "Image"},
    {"coloured", "sensor_msgs/Image", "Image"},
    {"overlay", "sensor_msgs/Image", "Image"},
    {"boxes", "vision_msgs/Detection2DArray", "AnnotatedAxisAligned2DBox_V"},
    {"solid_boxes", "vision_msgs/Detection3DArray", "AnnotatedOriented3DBox_V"},
    {"scan", "sensor_msgs/LaserScan", "LaserScan"},
    {"range", "sensor_msgs/Range", ""},
    {"imu", "sensor_msgs/Imu", "IMU"},
    {"navsat", "sensor_msgs/NavSatFix", "NavSat"},
    {"magnetometer", "sensor_msgs/MagneticField", "Magnetometer"},
    {"air_pressure", "sensor_msgs/FluidPressure", "FluidPressure"},
    {"altimeter", "ros_gz_interfaces/Altimeter", "Altimeter"},
    {"contacts", "ros_gz_interfaces/Contacts", "Contacts"},
    {"wrench", "geometry_msgs/WrenchStamped", "Wrench"},
    {"odometry", "nav_msgs/Odometry", "Odometry"},
    {"tf", "tf2_msgs/TFMessage", "Pose_V"},
    {"joint_states", "sensor_msgs/JointState", "Model"},
    {"clock", "rosgraph_msgs/Clock", "Clock"},
    {"trigger", "std_msgs/Empty", "Boolean", true},
    {"command", "geometry_msgs/Twist", "Twist", true},
    {"force", "geometry_msgs/Wrench", "", true},
    {"trajectory", "trajectory_msgs/JointTrajectory", "JointTrajectory", true},
    {"texture", "std_msgs/String", "", true},
    {"level", "std_msgs/Int32", "", true},
    {"switch", "std_msgs/Bool", "", true},
    {"video", "sensor_msgs/Image", "", true},
});

template <typename Row, size_t Count>
const Row& rowFor(const std::array<Row, Count>& rows, std::string_view role) {
    const auto* found = std::ranges::find(rows, role, &Row::role);
    if (found == rows.end())
        throw std::logic_error("no role is named " + std::string(role));
    return *found;
}

} // namespace

Param paramForRole(std::string_view role) {
    if (role.starts_with('@')) {
        const Message& message = messageFor(role.substr(1));
        std::string label = replaceAll(message.role, "_", " ") + " topic";
        label.front() = static_cast<char>(label.front() - 'a' + 'A');
        return {.label = label,
                .type = Text,
                .help = (message.incoming ? "Where it listens for " : "Where it publishes ") +
                        std::string(message.ros) + "."};
    }
    const Meaning& meaning = rowFor(meanings, role);
    return {.label = std::string(meaning.label),
            .type = meaning.type,
            .unit = meaning.unit,
            .help = std::string(meaning.help)};
}

const Message& messageFor(std::string_view role) {
    return rowFor(messages, role);
}

} // namespace rigsight
