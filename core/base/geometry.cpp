#include "core/base/geometry.h"

#include <cmath>

namespace rigsight {

Pose poseAt(const Vec3& position, const Vec3& rollPitchYaw) {
    Pose pose = Pose::Identity();
    pose.translation() = position;
    pose.linear() = (Eigen::AngleAxisd(rollPitchYaw.z(), Vec3::UnitZ()) *
                     Eigen::AngleAxisd(rollPitchYaw.y(), Vec3::UnitY()) *
                     Eigen::AngleAxisd(rollPitchYaw.x(), Vec3::UnitX()))
                        .toRotationMatrix();
    return pose;
}

Pose poseFromXyzRpy(std::span<const double> xyzRpy) {
    return poseAt({xyzRpy[0], xyzRpy[1], xyzRpy[2]}, {xyzRpy[3], xyzRpy[4], xyzRpy[5]});
}

std::array<double, 6> xyzRpyOf(const Pose& pose) {
    const Eigen::Matrix3d r = pose.linear();
    const double level = std::hypot(r(0, 0), r(1, 0));
    // Gimbal lock: at a pitch of ±90°, roll and yaw share an axis, so the whole rotation goes into yaw.
    const bool upright = level < 1e-9;
    std::array<double, 6> values{
        pose.translation().x(),      pose.translation().y(),
        pose.translation().z(),      upright ? 0 : std::atan2(r(2, 1), r(2, 2)),
        std::atan2(-r(2, 0), level), upright ? std::atan2(-r(0, 1), r(1, 1)) : std::atan2(r(1, 0), r(0, 0))};
    for (double& value : values)
        if (std::abs(value) < 1e-12)
            value = 0;
    return values;
}

const Pose& sensorFromOptical() {
    static const Pose pose = [] {
        Pose turned = Pose::Identity();
        turned.linear() << 0, 0, 1, -1, 0, 0, 0, -1, 0;
        return turned;
    }();
    return pose;
}

Vec3 localOriginNear(const Vec3& point) {
    constexpr double spacing = 64; // metres; a float has steps of 8 micrometres at that distance
    return (point.array() / spacing).round() * spacing + 0.0;
}

Bounds transformed(const Affine& targetFromSource, const Bounds& boundsInSource) {
    if (boundsInSource.isEmpty())
        return {};
    const Vec3 centre = targetFromSource * boundsInSource.center();
    const Vec3 half = targetFromSource.linear().cwiseAbs() * (boundsInSource.sizes() / 2);
    return {centre - half, centre + half};
}

namespace {

double toNineDecimals(double value) {
    return std::round(value * 1e9) / 1e9 + 0.0;
}

} // namespace

std::vector<double> numbersOf(const Vec3& vector) {
    return {toNineDecimals(vector.x()), toNineDecimals(vector.y()), toNineDecimals(vector.z())};
}

std::vector<double> quaternionOf(const Eigen::Matrix3d& rotation) {
    const Quaternion quaternion(rotation);
    std::vector<double> numbers = numbersOf(quaternion.vec() * (quaternion.w() < 0 ? -1 : 1));
    numbers.push_back(toNineDecimals(std::abs(quaternion.w())));
    return numbers;
}

} // namespace rigsight
