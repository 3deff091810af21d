#include "core/scenes/resting_poses.h"

#include "core/base/units.h"

#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

namespace rigsight {
namespace {

using Corners = std::array<uint32_t, 3>;

/// Returns the convex hull's triangles, counter-clockwise from outside; empty if there are too few points.
std::vector<Corners> hullOf(const std::vector<Vec3>& points) {
    const std::unique_ptr<FILE, int (*)(FILE*)> silence(std::fopen("/dev/null", "w"), std::fclose);
    std::vector<Vec3> copy = points;
    const auto qh = std::make_unique<qhT>();
    qh_zero(qh.get(), silence.get());
    // Joggled input gives triangles only, even of flat or repeated points; its seed is fixed.
    std::string options = "qhull QJ Pp";
    const int error = qh_new_qhull(qh.get(), 3, static_cast<int>(copy.size()), copy.front().data(), False,
                                   options.data(), nullptr, silence.get());
    std::vector<Corners> faces;
    for (const facetT* facet = error == 0 ? qh->facet_list : nullptr; facet && facet->next;
         facet = facet->next) {
        Corners& face = faces.emplace_back();
        for (size_t i = 0; i < 3; ++i)
            face[i] = qh_pointid(qh.get(), static_cast<vertexT*>(SETelem_(facet->vertices, i))->point);
        if (facet->toporient != 0)
            std::swap(face[0], face[1]);
    }
    qh_freeqhull(qh.get(), False);
    int unfreed = 0;
    qh_memfreeshort(qh.get(), &unfreed, &unfreed);
    return faces;
}

/// Returns the centroid of the enclosed volume; empty unless the triangles form a closed surface.
std::optional<Vec3> centreOfVolume(const std::vector<Vec3>& points, const std::vector<Corners>& faces,
                                   const Bounds& bounds) {
    double volume = 0;
    double area = 0;
    Vec3 moment = Vec3::Zero();
    Vec3 opening = Vec3::Zero();
    for (const auto& [i, j, k] : faces) {
        const Vec3 normal = (points[j] - points[i]).cross(points[k] - points[i]);
        const double piece = normal.dot(points[i] - bounds.center());
        volume += piece;
        moment += piece * (points[i] + points[j] + points[k] + bounds.center()) / 4;
        opening += normal;
        area += normal.norm();
    }
    const bool closed =
        opening.norm() < 1e-3 * area && std::abs(volume) > 1e-5 * std::pow(bounds.diagonal().norm(), 3);
    return closed && bounds.contains(Vec3(moment / volume)) ? std::optional<Vec3>(moment / volume)
                                                            : std::nullopt;
}

/// Rolls a hull, whose centre of mass is the origin, from face to face until it stops.
class RestingPoseSolver {
public:
    RestingPoseSolver(const std::vector<Vec3>& points, const std::vector<Corners>& faces)
        : points_(points), faces_(faces) {
        for (size_t face = 0; face < faces.size(); ++face)
            for (size_t i = 0; i < 3; ++i)
                faceOfEdge_[{faces[face][i], faces[face][(i + 1) % 3]}] = face;
    }

    Vec3 normalOf(size_t face) const {
        const auto& [i, j, k] = faces_[face];
        const Vec3 normal = (points_[j] - points_[i]).cross(points_[k] - points_[i]).normalized();
        return normal.dot(points_[i]) < 0 ? Vec3(-normal) : normal;
    }

    /// Returns the face's solid angle from the origin, as a fraction of the sphere.
    double shareOf(size_t face) const {
        const Vec3 a = points_[faces_[face][0]].normalized();
        const Vec3 b = points_[faces_[face][1]].normalized();
        const Vec3 c = points_[faces_[face][2]].normalized();
        return std::atan2(std::abs(a.dot(b.cross(c))), 1 + a.dot(b) + b.dot(c) + c.dot(a)) / (2 * pi);
    }

    /// Returns the face that the hull topples onto: the one across the edge that the centre of mass overhangs
    /// most. Returns `face` itself if it is stable.
    size_t next(size_t face) const {
        size_t onto = face;
        double farthest = 1e-9;
        const Vec3 normal = normalOf(face);
        for (size_t i = 0; i < 3; ++i) {
            const uint32_t from = faces_[face][i];
            const uint32_t to = faces_[face][(i + 1) % 3];
            Vec3 inward = normal.cross(points_[to] - points_[from]).normalized();
            inward *= inward.dot(points_[faces_[face][(i + 2) % 3]] - points_[from]) < 0 ? -1 : 1;
            if (const double beyond = inward.dot(points_[from].normalized());
                beyond > farthest && faceOfEdge_.contains({to, from})) {
                farthest = beyond;
                onto = faceOfEdge_.at({to, from});
            }
        }
        return onto;
    }

private:
    const std::vector<Vec3>& points_;
    const std::vector<Corners>& faces_;
    std::map<std::pair<uint32_t, uint32_t>, size_t> faceOfEdge_;
};

struct LocalMinimum {
    RestingPose pose;
    double height; ///< The height of the centre of mass.
};

/// Merges shallow minima into lower neighbours, because a dropped object rolls over a low ridge such as the
/// facets of a round side. Then divides by the height of the centre of mass, because a tall pose is more
/// easily knocked over.
std::vector<RestingPose> settled(std::vector<LocalMinimum> minima) {
    const double nearby = std::cos(20 * degree);
    std::ranges::stable_sort(minima, std::greater(), &LocalMinimum::height);
    std::vector<RestingPose> poses;
    double sum = 0;
    for (auto minimum = minima.begin(); minimum != minima.end(); ++minimum) {
        const auto lower = std::find_if(minimum + 1, minima.end(), [&](const LocalMinimum& other) {
            return other.height < minimum->height * (1 - 1e-3) &&
                   other.pose.down.dot(minimum->pose.down) > nearby;
        });
        if (lower != minima.end())
            lower->pose.chance += minimum->pose.chance;
        else if (minimum->pose.chance > 1e-7 && minimum->height > 0)
            sum += poses.emplace_back(RestingPose{minimum->pose.down, minimum->pose.chance / minimum->height})
                       .chance;
    }
    for (RestingPose& pose : poses)
        pose.chance /= sum;
    return poses;
}

std::vector<RestingPose> restingPosesOf(const std::vector<Vec3>& fromCentre,
                                        const std::vector<Corners>& faces) {
    const RestingPoseSolver solver(fromCentre, faces);
    constexpr size_t unknown = SIZE_MAX;
    std::vector<size_t> lastFace(faces.size(), unknown);
    std::map<std::array<long, 3>, LocalMinimum> poses; // the triangles of one flat face are one pose
    for (size_t start = 0; start < faces.size(); ++start) {
        std::vector<size_t> path;
        size_t at = start;
        for (; lastFace[at] == unknown; at = solver.next(at)) {
            lastFace[at] = at;
            path.push_back(at);
        }
        for (const size_t rest = lastFace[at]; const size_t face : path)
            lastFace[face] = rest;
        const Vec3 down = solver.normalOf(lastFace[start]);
        if (down.norm() > 0.5)
            poses
                .try_emplace({std::lround(down.x() * 1000), std::lround(down.y() * 1000),
                              std::lround(down.z() * 1000)},
                             LocalMinimum{{down, 0}, down.dot(fromCentre[faces[lastFace[start]][0]])})
                .first->second.pose.chance += solver.shareOf(start);
    }
    std::vector<LocalMinimum> minima(poses.size());
    std::ranges::transform(poses, minima.begin(), [](const auto& entry) { return entry.second; });
    return settled(std::move(minima));
}

} // namespace

ConvexSolid convexSolidOf(const TriangleMesh& mesh) {
    std::vector<Vec3> points;
    points.reserve(mesh.positions.size());
    Bounds bounds;
    for (const Vec3f& position : mesh.positions)
        bounds.extend(points.emplace_back(position.cast<double>()));
    std::vector<Vec3> distinct = points;
    std::ranges::sort(distinct, {},
                      [](const Vec3& point) { return std::tuple(point.x(), point.y(), point.z()); });
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    const std::vector<Corners> faces = distinct.size() < 4 ? std::vector<Corners>() : hullOf(distinct);

    ConvexSolid solid;
    std::vector<bool> onHull(distinct.size(), faces.empty());
    for (const Corners& face : faces)
        for (const uint32_t corner : face)
            onHull[corner] = true;
    for (size_t i = 0; i < distinct.size(); ++i)
        if (onHull[i])
            solid.corners.push_back(distinct[i]);

    auto centre = centreOfVolume(points, mesh.triangles, bounds);
    centre = centre ? centre : centreOfVolume(distinct, faces, bounds);
    if (centre) {
        for (Vec3& point : distinct)
            point -= *centre;
        solid.restingPoses = restingPosesOf(distinct, faces);
    }
    if (solid.restingPoses.empty() && !mesh.triangles.empty()) { // a flat sheet lies with its back face down
        const auto& [i, j, k] = mesh.triangles.front();
        const Vec3 front = (points[j] - points[i]).cross(points[k] - points[i]);
        solid.restingPoses = {{front.norm() > 0 ? Vec3(-front.normalized()) : Vec3(-Vec3::UnitZ()), 1}};
    }
    return solid;
}

void appendTriangles(TriangleMesh& mesh, const TriangleMesh& more) {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
    for (const auto& [i, j, k] : more.triangles)
        mesh.triangles.push_back({first + i, first + j, first + k});
}

} // namespace rigsight
