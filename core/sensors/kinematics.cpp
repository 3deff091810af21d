#include "core/sensors/kinematics.h"

namespace rigsight {
namespace {

double withoutDust(double value) {
    return std::round(value * 1e9) / 1e9 + 0.0;
}

struct Estimate {
    Kinematics motion;
    double roughness; ///< The third differences, which a corner within the samples makes large.
};

/// By one-sided differences of the second order.
Estimate estimateOver(const std::function<Pose(double)>& poseAfter, double step) {
    const Pose now = poseAfter(0);
    std::array<Vec3, 3> moved;
    std::array<Vec3, 3> turned;
    for (int i = 0; i < 3; ++i) {
        const Pose later = poseAfter((i + 1) * step);
        const Eigen::AngleAxisd turn(later.linear() * now.linear().transpose());
        moved[i] = later.translation() - now.translation();
        turned[i] = turn.axis() * turn.angle();
    }
    const auto third = [](const std::array<Vec3, 3>& at) {
        return (at[2] - 3 * at[1] + 3 * at[0]).norm() + (at[1] - 2 * at[0]).norm() * 1e-3;
    };
    return {{now, (4 * moved[0] - moved[1]) / (2 * step), (4 * turned[0] - turned[1]) / (2 * step),
             (4 * moved[1] - 5 * moved[0] - moved[2]) / (step * step)},
            third(moved) + third(turned)};
}

} // namespace

Kinematics kinematicsOf(const std::function<Pose(double)>& poseAfter) {
    constexpr double step = 0x1p-12; // seconds; a power of two adds to any time exactly
    const Estimate ahead = estimateOver(poseAfter, step);
    if (ahead.roughness < 1e-9)
        return ahead.motion;
    const Estimate behind = estimateOver(poseAfter, -step);
    return behind.roughness * 4 < ahead.roughness ? behind.motion : ahead.motion;
}

std::vector<double> numbersOf(const Vec3& vector) {
    return {withoutDust(vector.x()), withoutDust(vector.y()), withoutDust(vector.z())};
}

std::vector<double> quaternionOf(const Eigen::Matrix3d& rotation) {
    const Quaternion quaternion(rotation);
    std::vector<double> numbers = numbersOf(quaternion.vec() * (quaternion.w() < 0 ? -1 : 1));
    numbers.push_back(withoutDust(std::abs(quaternion.w())));
    return numbers;
}

} // namespace rigsight
