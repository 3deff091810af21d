// The layouts of the messages that Rigsight writes, as Noetic, Humble and Jazzy have them.

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/ros/messages/message_type.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Returns the fields of each message type, separated by commas. A field that starts with `1:` exists only in
/// ROS 1, one with `2:` only in ROS 2, and one with `J:` only in Jazzy. `H` is short for the header.
const std::map<std::string, std::string_view>& knownFields() {
    static const std::map<std::string, std::string_view> fields{
        {"builtin_interfaces/Time", "int32 sec, uint32 nanosec"},
        {"std_msgs/Header", "1:uint32 seq, 1:time stamp, 2:builtin_interfaces/Time stamp, string frame_id"},
        {"std_msgs/String", "string data"},
        {"std_msgs/Bool", "bool data"},
        {"std_msgs/Empty", ""},
        {"std_msgs/MultiArrayDimension", "string label, uint32 size, uint32 stride"},
        {"std_msgs/MultiArrayLayout", "std_msgs/MultiArrayDimension[] dim, uint32 data_offset"},
        {"std_msgs/Float64MultiArray", "std_msgs/MultiArrayLayout layout, float64[] data"},
        {"rosgraph_msgs/Clock", "1:time clock, 2:builtin_interfaces/Time clock"},
        {"geometry_msgs/PoseStamped", "H, geometry_msgs/Pose pose"},
        {"geometry_msgs/Vector3Stamped", "H, geometry_msgs/Vector3 vector"},

        {"geometry_msgs/TwistStamped", "H, geometry_msgs/Twist twist"},
        {"geometry_msgs/TwistWithCovarianceStamped", "H, geometry_msgs/TwistWithCovariance twist"},
        {"sensor_msgs/JointState",
         "H, string[] name, float64[] position, float64[] velocity, float64[] effort"},
        {"sensor_msgs/FluidPressure", "H, float64 fluid_pressure, float64 variance"},
        {"sensor_msgs/MagneticField",
         "H, geometry_msgs/Vector3 magnetic_field, float64[9] magnetic_field_covariance"},
        {"sensor_msgs/NavSatStatus",
         "int8 STATUS_NO_FIX=-1, int8 STATUS_FIX=0, int8 STATUS_SBAS_FIX=1, int8 STATUS_GBAS_FIX=2, uint16 "
         "SERVICE_GPS=1, uint16 SERVICE_GLONASS=2, uint16 SERVICE_COMPASS=4, uint16 SERVICE_GALILEO=8, int8 "
         "status, uint16 service"},
        {"sensor_msgs/NavSatFix",
         "uint8 COVARIANCE_TYPE_UNKNOWN=0, uint8 COVARIANCE_TYPE_APPROXIMATED=1, uint8 "
         "COVARIANCE_TYPE_DIAGONAL_KNOWN=2, uint8 COVARIANCE_TYPE_KNOWN=3, H, sensor_msgs/NavSatStatus "
         "status, float64 latitude, float64 longitude, float64 altitude, float64[9] position_covariance, "
         "uint8 position_covariance_type"},
        {"ros_gz_interfaces/Altimeter",
         "H, float64 vertical_position, float64 vertical_velocity, float64 vertical_reference"},
        {"aruco_msgs/Marker", "H, uint32 id, geometry_msgs/PoseWithCovariance pose, float64 confidence"},
        {"aruco_msgs/MarkerArray", "H, aruco_msgs/Marker[] markers"},
        {"geometry_msgs/Point", "float64 x, float64 y, float64 z"},
        {"geometry_msgs/Vector3", "float64 x, float64 y, float64 z"},
        {"geometry_msgs/Quaternion", "float64 x, float64 y, float64 z, float64 w"},
        {"geometry_msgs/Pose", "geometry_msgs/Point position, geometry_msgs/Quaternion orientation"},
        {"geometry_msgs/Pose2D", "float64 x, float64 y, float64 theta"},
        {"geometry_msgs/Transform", "geometry_msgs/Vector3 translation, geometry_msgs/Quaternion rotation"},
        {"geometry_msgs/Twist", "geometry_msgs/Vector3 linear, geometry_msgs/Vector3 angular"},
        {"geometry_msgs/PoseWithCovariance", "geometry_msgs/Pose pose, float64[36] covariance"},
        {"geometry_msgs/TwistWithCovariance", "geometry_msgs/Twist twist, float64[36] covariance"},
        {"geometry_msgs/TransformStamped", "H, string child_frame_id, geometry_msgs/Transform transform"},
        {"tf2_msgs/TFMessage", "geometry_msgs/TransformStamped[] transforms"},
        {"nav_msgs/Odometry", "H, string child_frame_id, geometry_msgs/PoseWithCovariance pose, "
                              "geometry_msgs/TwistWithCovariance twist"},
        {"sensor_msgs/Image",
         "H, uint32 height, uint32 width, string encoding, uint8 is_bigendian, uint32 step, uint8[] data"},
        {"sensor_msgs/CompressedImage", "H, string format, uint8[] data"},
        {"sensor_msgs/RegionOfInterest",
         "uint32 x_offset, uint32 y_offset, uint32 height, uint32 width, bool do_rectify"},
        {"sensor_msgs/CameraInfo", "H, uint32 height, uint32 width, string distortion_model, 1:float64[] D, "
                                   "1:float64[9] K, 1:float64[9] R, 1:float64[12] P, "
                                   "2:float64[] d, 2:float64[9] k, 2:float64[9] r, 2:float64[12] p, uint32 "
                                   "binning_x, uint32 binning_y, sensor_msgs/RegionOfInterest roi"},
        {"sensor_msgs/PointField", "uint8 INT8=1, uint8 UINT8=2, uint8 INT16=3, uint8 UINT16=4, uint8 "
                                   "INT32=5, uint8 UINT32=6, uint8 FLOAT32=7, uint8 FLOAT64=8, "
                                   "string name, uint32 offset, uint8 datatype, uint32 count"},
        {"sensor_msgs/PointCloud2",
         "H, uint32 height, uint32 width, sensor_msgs/PointField[] fields, bool is_bigendian, uint32 "
         "point_step, uint32 row_step, uint8[] data, bool is_dense"},
        {"sensor_msgs/LaserScan",
         "H, float32 angle_min, float32 angle_max, float32 angle_increment, float32 time_increment, float32 "
         "scan_time, "
         "float32 range_min, float32 range_max, float32[] ranges, float32[] intensities"},
        {"sensor_msgs/Range",
         "uint8 ULTRASOUND=0, uint8 INFRARED=1, H, uint8 radiation_type, float32 field_of_view, float32 "
         "min_range, float32 max_range, float32 range, J:float32 variance"},
        {"sensor_msgs/Imu", "H, geometry_msgs/Quaternion orientation, float64[9] orientation_covariance, "
                            "geometry_msgs/Vector3 angular_velocity, "
                            "float64[9] angular_velocity_covariance, geometry_msgs/Vector3 "
                            "linear_acceleration, float64[9] linear_acceleration_covariance"},
        {"vision_msgs/Point2D", "float64 x, float64 y"},
        {"vision_msgs/Pose2D", "vision_msgs/Point2D position, float64 theta"},
        {"vision_msgs/BoundingBox2D",
         "1:geometry_msgs/Pose2D center, 2:vision_msgs/Pose2D center, float64 size_x, float64 size_y"},
        {"vision_msgs/BoundingBox3D", "geometry_msgs/Pose center, geometry_msgs/Vector3 size"},
        {"vision_msgs/ObjectHypothesis", "string class_id, float64 score"},
        {"vision_msgs/ObjectHypothesisWithPose",
         "1:int64 id, 1:float64 score, 2:vision_msgs/ObjectHypothesis hypothesis, "
         "geometry_msgs/PoseWithCovariance pose"},
        {"vision_msgs/Detection2D",
         "H, vision_msgs/ObjectHypothesisWithPose[] results, vision_msgs/BoundingBox2D bbox, "
         "1:sensor_msgs/Image source_img, 2:string id"},
        {"vision_msgs/Detection3D",
         "H, vision_msgs/ObjectHypothesisWithPose[] results, vision_msgs/BoundingBox3D bbox, "
         "1:sensor_msgs/PointCloud2 source_cloud, 2:string id"},
        {"vision_msgs/Detection2DArray", "H, vision_msgs/Detection2D[] detections"},
        {"vision_msgs/Detection3DArray", "H, vision_msgs/Detection3D[] detections"},
    };
    return fields;
}

std::string definitionOf(const std::string& name, Ros ros) {
    std::vector<std::string> types{name};
    std::string text;
    for (size_t i = 0; i < types.size(); ++i) {
        text += i == 0 ? "" : fmt::format("{}\nMSG: {}\n", std::string(80, '='), types[i]);
        for (const std::string_view entry : split(knownFields().at(types[i]), ',')) {
            std::string_view field = trim(entry) == "H" ? "std_msgs/Header header" : trim(entry);
            if (field.empty() || field.starts_with(ros == Ros::Noetic ? "2:" : "1:") ||
                (field.starts_with("J:") && ros != Ros::Jazzy))
                continue;
            field.remove_prefix(field[1] == ':' ? 2 : 0);
            text.append(field) += '\n';
            if (const std::string type(field.substr(0, field.find_first_of("[ ")));
                knownFields().contains(type) && std::ranges::count(types, type) == 0)
                types.push_back(type);
        }
    }
    return text;
}

} // namespace

bool MessageType::isKnown(const std::string& name) {
    return knownFields().contains(name);
}

const MessageType& MessageType::known(const std::string& name, Ros ros) {
    static const auto types = [] {
        std::map<std::pair<std::string, Ros>, MessageType> all;
        for (const auto& entry : knownFields())
            for (const Ros each : {Ros::Noetic, Ros::Humble, Ros::Jazzy})
                all.try_emplace({entry.first, each}, entry.first, definitionOf(entry.first, each), each);
        return all;
    }();
    const auto found = types.find({name, ros});
    if (found == types.end())
        throw Failure({}, "format-unknown", "there is no definition of the message " + inQuotes(name));
    return found->second;
}

} // namespace rigsight
