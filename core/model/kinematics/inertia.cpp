#include "core/model/kinematics/inertia.h"

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace rigsight {

Vec3 principalMomentsOf(const Eigen::Matrix3d& inertia) {
    // As in gz-math, products of inertia this small count as zero.
    const double largestProduct =
        (inertia - Eigen::Matrix3d(inertia.diagonal().asDiagonal())).cwiseAbs().maxCoeff();
    Vec3 moments = inertia.diagonal();
    if (largestProduct > 1e-6 * moments.maxCoeff())
        moments = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>()
                      .computeDirect(inertia, Eigen::EigenvaluesOnly)
                      .eigenvalues();
    std::ranges::sort(moments);
    return moments;
}

bool isPhysical(const Eigen::Matrix3d& inertia) {
    const Vec3 moments = principalMomentsOf(inertia);
    const double tolerance = 5 * std::numeric_limits<double>::epsilon() * std::abs(moments.sum());
    return moments[0] >= -tolerance && moments[0] + moments[1] + tolerance >= moments[2];
}

double inertiaShortfallOf(const Eigen::Matrix3d& inertia) {
    const Vec3 moments = principalMomentsOf(inertia);
    return isPhysical(inertia) ? 0
                               : moments[2] - moments[1] - moments[0] + 0.01 * moments.cwiseAbs().maxCoeff();
}

} // namespace rigsight
