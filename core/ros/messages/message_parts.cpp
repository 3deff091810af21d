#include "core/ros/messages/message_parts.h"

#include "core/base/geometry.h"

namespace rigsight {

Json headerOf(Stamp stamp, const std::string& frame, uint64_t number) {
    return {{"seq", number},
            {"stamp", {{"sec", stamp / stampsPerSecond}, {"nanosec", stamp % stampsPerSecond}}},
            {"frame_id", frame}};
}

Json axesOf(std::span<const double> values) {
    Json axes;
    for (size_t i = 0; i < values.size(); ++i)
        axes[std::string(1, "xyzw"[i])] = values[i];
    return axes;
}

Json rosPoseOf(const Pose& pose) {
    const Json position = axesOf(numbersOf(pose.translation()));
    const Json orientation = axesOf(quaternionOf(pose.linear()));
    return {{"position", position},
            {"orientation", orientation},
            {"translation", position},
            {"rotation", orientation}};
}

Json rosBoxOf(const Eigen::AlignedBox2d& pixels) {
    Json centre = axesOf(std::array{pixels.center().x(), pixels.center().y()});
    centre["position"] = Json(centre); // ROS 2 nests x and y in `position`
    return {{"center", centre}, {"size_x", pixels.sizes().x()}, {"size_y", pixels.sizes().y()}};
}

std::vector<double> diagonalOf(const std::vector<double>& values) {
    std::vector<double> matrix(values.size() * values.size());
    for (size_t i = 0; i < values.size(); ++i)
        matrix[i * (values.size() + 1)] = values[i];
    return matrix;
}

Json binaryOf(std::string_view bytes) {
    return Json::binary(std::vector<uint8_t>(bytes.begin(), bytes.end()));
}

Vec3 vectorOfRos(const Json& vector) {
    return {vector.at("x").get<double>(), vector.at("y").get<double>(), vector.at("z").get<double>()};
}

Pose poseOfRos(const Json& poseOrTransform) {
    const bool isPose = poseOrTransform.contains("position");
    const Json& stated = poseOrTransform.at(isPose ? "orientation" : "rotation");
    const Vec3 imaginary = vectorOfRos(stated);
    Quaternion orientation(stated.at("w").get<double>(), imaginary.x(), imaginary.y(), imaginary.z());
    orientation.coeffs() /= orientation.norm();
    return Eigen::Translation3d(vectorOfRos(poseOrTransform.at(isPose ? "position" : "translation"))) *
           orientation;
}

} // namespace rigsight
