#include "core/perception/markers/quad_pose.h"

#include "core/render/assets/srgb.h"

#include <opencv2/calib3d.hpp>

namespace rigsight {
namespace {

/// Samples linear light rather than sRGB levels: a pixel that an edge halves holds half the light, but far
/// more than half the level.
double lightAt(const Image<uint8_t>& grey, const Vec2& at) {
    const Vec2 inside = at.cwiseMax(0).cwiseMin(Vec2(grey.width(), grey.height()) - Vec2::Constant(1.001));
    const auto x = static_cast<int>(inside.x());
    const auto y = static_cast<int>(inside.y());
    const SrgbTables& srgb = SrgbTables::get();
    const auto across = [&](int row) {
        return std::lerp(double{srgb.decode(grey.at(x, row))}, double{srgb.decode(grey.at(x + 1, row))},
                         inside.x() - x);
    };
    return std::lerp(across(y), across(y + 1), inside.y() - y);
}

/// Returns the distance in pixels along `outward` to the edge from dark to light, estimated from the dark
/// fraction of the sampled segment. Empty if the contrast is too low.
std::optional<double> edgeOffset(const Image<uint8_t>& grey, const Vec2& at, const Vec2& outward,
                                 double reach) {
    constexpr int steps = 12;
    const double dark = lightAt(grey, at - outward * reach);
    const double light = lightAt(grey, at + outward * reach);
    if (light < 1.5 * dark + 0.002)
        return std::nullopt;
    double darkShare = 0;
    for (int step = 0; step < steps; ++step)
        darkShare += (light - lightAt(grey, at + outward * reach * (2 * (step + 0.5) / steps - 1))) /
                     (light - dark) / steps;
    return std::clamp(2 * darkShare - 1, -1.0, 1.0) * reach;
}

/// The normal of the plane through the camera and the edge, in which the edge is straight under any lens.
std::optional<Vec3> edgePlane(const Image<uint8_t>& grey, const Vec2& from, const Vec2& to, double reach,
                              const Lens& lens) {
    const auto first = lens.rayThrough(from);
    const auto last = lens.rayThrough(to);
    if (!first || !last)
        return std::nullopt;
    const Vec2 along = (to - from).normalized();
    const Vec2 outward(along.y(), -along.x());
    const int samples = std::clamp(static_cast<int>((to - from).norm()), 6, 64);
    Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
    int found = 0;
    for (int i = 0; i < samples; ++i) {
        const double share = 0.14 + 0.72 * i / (samples - 1);
        const auto at = lens.project(first->normalized() * (1 - share) + last->normalized() * share);
        const auto offset = at ? edgeOffset(grey, *at, outward, reach) : std::nullopt;
        if (const auto ray = offset ? lens.rayThrough(*at + outward * *offset) : std::nullopt) {
            moments += ray->normalized() * ray->normalized().transpose();
            ++found;
        }
    }
    if (found <= samples / 2)
        return std::nullopt;
    cv::Vec3d values;
    cv::Matx33d vectors; // one in each row, with that of the smallest value last
    cv::eigen(cv::Matx33d(moments.data()), values, vectors);
    return Vec3(vectors(2, 0), vectors(2, 1), vectors(2, 2));
}

} // namespace

Quad refineQuad(const Image<uint8_t>& grey, const Quad& rough, int cells, const Lens& lens) {
    Quad corners = rough;
    for (int round = 0; round < 4; ++round) {
        std::array<Vec3, 4> planes;
        for (size_t i = 0; i < 4; ++i) {
            const Vec2 along = (corners[(i + 1) % 4] - corners[i]).normalized();
            const Vec2 across = corners[(i + 3) % 4] - corners[i];
            const double cell = std::abs(along.x() * across.y() - along.y() * across.x()) / cells;
            const auto plane = edgePlane(grey, corners[i], corners[(i + 1) % 4],
                                         std::clamp(cell / 2, 1.0, round < 2 ? 6.0 : 2.5), lens);
            if (!plane)
                return corners;
            planes[i] = *plane;
        }
        Quad next;
        for (size_t i = 0; i < 4; ++i) {
            const Vec3 ray = planes[i].cross(planes[(i + 3) % 4]);
            const auto pixel =
                lens.project(ray.dot(lens.rayThrough(corners[i]).value_or(ray)) < 0 ? Vec3(-ray) : ray);
            if (!pixel || !((*pixel - rough[i]).norm() < 3 + (rough[0] - rough[2]).norm() / 20))
                return corners;
            next[i] = *pixel;
        }
        corners = next;
    }
    return corners;
}

std::array<Vec3, 4> cornersOfMarker(const Vec2& size) {
    const Vec2 half = size / 2;
    return {{{-half.x(), half.y(), 0},
             {half.x(), half.y(), 0},
             {half.x(), -half.y(), 0},
             {-half.x(), -half.y(), 0}}};
}

Pose poseFromCorners(const std::array<Vec3, 4>& points) {
    const Vec3 right = (points[1] + points[2] - points[0] - points[3]).normalized();
    const Vec3 up = (points[0] + points[1] - points[2] - points[3]).normalized();
    // Noise leaves `right` and `up` not quite perpendicular, so each is corrected by half.
    const Vec3 between = (right + up).normalized();
    const Vec3 athwart = (right - up).normalized();
    Pose pose = poseAt((points[0] + points[1] + points[2] + points[3]) / 4);
    pose.linear() << (between + athwart).normalized(), (between - athwart).normalized(),
        right.cross(up).normalized();
    return pose;
}

std::optional<Pose> poseOfQuad(const Quad& corners, const Vec2& size, const Lens& lens) {
    std::array<Vec3, 4> rays;
    for (size_t i = 0; i < 4; ++i)
        rays[i] = lens.rayThrough(corners[i]).value_or(Vec3::Constant(NAN)).normalized();
    const Vec3 middle = rays[0] + rays[1] + rays[2] + rays[3];
    if (!middle.allFinite())
        return std::nullopt;
    // Solve in a virtual pinhole aimed at the marker, which works even at the rim of a fisheye image.
    constexpr double focal = 1000;
    const double bearing = std::atan2(middle.y(), middle.x());
    const Quaternion opticalFromAimed(Eigen::AngleAxisd(std::atan2(middle.head<2>().norm(), middle.z()),
                                                        Vec3(-std::sin(bearing), std::cos(bearing), 0)));
    std::vector<cv::Point2d> seen;
    std::vector<cv::Point3d> model;
    for (size_t i = 0; const Vec3& corner : cornersOfMarker(size / size.x())) {
        const Vec2 point = (opticalFromAimed.inverse() * rays[i++]).hnormalized() * focal;
        seen.emplace_back(point.x(), point.y());
        model.emplace_back(corner.x(), corner.y(), 0);
    }
    const cv::Matx33d camera(focal, 0, 0, 0, focal, 0, 0, 0, 1);
    std::optional<Pose> best;
    double least = INFINITY;
    // IPPE gives both ambiguous tilts, but fails on a marker that faces the camera exactly, so a second
    // method is tried too.
    for (const cv::SolvePnPMethod method : {cv::SOLVEPNP_IPPE, cv::SOLVEPNP_ITERATIVE}) {
        std::vector<cv::Mat> turns;
        std::vector<cv::Mat> shifts;
        cv::solvePnPGeneric(model, seen, camera, cv::noArray(), turns, shifts, false, method);
        for (size_t i = 0; i < turns.size(); ++i) {
            if (!cv::checkRange(turns[i]) || !cv::checkRange(shifts[i]))
                continue;
            cv::solvePnPRefineLM(model, seen, camera, cv::noArray(), turns[i], shifts[i]);
            std::vector<cv::Point2d> again;
            cv::projectPoints(model, turns[i], shifts[i], camera, cv::noArray(), again);
            const Vec3 turn(turns[i].ptr<double>());
            const Vec3 shift(shifts[i].ptr<double>());
            if (const double error = cv::norm(again, seen); error < least && shift.z() > 0) {
                least = error;
                best = opticalFromAimed * Eigen::Translation3d(shift * size.x()) *
                       Eigen::AngleAxisd(turn.norm(), turn.normalized());
            }
        }
    }
    return best;
}

} // namespace rigsight
