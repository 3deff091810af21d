#include "core/render/assets/extrusion.h"

#include <algorithm>
#include <map>

namespace rigsight {
namespace {

struct Side {
    Vec2 from;
    Vec2 to;

    bool spans(double y) const { return (from.y() <= y) != (to.y() <= y); }
    Vec2 at(double y) const {
        return {from.x() + (y - from.y()) / (to.y() - from.y()) * (to.x() - from.x()), y};
    }
};

std::vector<Side> sidesOf(const std::vector<Vec2>& outline) {
    std::vector<Side> sides;
    for (size_t i = 0; i < outline.size(); ++i)
        if (const Side side{outline[i], outline[(i + 1) % outline.size()]}; side.from != side.to)
            sides.push_back(side);
    return sides;
}

/// The corners go counter-clockwise as seen from outside.
void addQuad(TriangleMesh& mesh, const std::array<Vec3, 4>& corners) {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (const Vec3& corner : corners)
        mesh.positions.emplace_back(corner.cast<float>());
    for (uint32_t i = first + 1; i < first + 3; ++i)
        if ((mesh.positions[i] - mesh.positions[first])
                .cross(mesh.positions[i + 1] - mesh.positions[first])
                .norm() > 0)
            mesh.triangles.push_back({first, i, i + 1});
}

Vec3 raised(const Vec2& point, double z) {
    return {point.x(), point.y(), z};
}

/// Adds the top and bottom faces by trapezoidal decomposition. The plane is cut into strips at every vertex,
/// and in each strip the solid lies between alternate sides. A trapezoid continues through the strips for as
/// long as it is bounded by the same two sides.
void addCaps(TriangleMesh& mesh, const std::vector<Side>& sides, double height) {
    std::vector<double> levels(sides.size());
    std::ranges::transform(sides, levels.begin(), [](const Side& side) { return side.from.y(); });
    std::ranges::sort(levels);
    levels.erase(std::ranges::unique(levels).begin(), levels.end());
    std::map<std::pair<const Side*, const Side*>, double> startOfPiece;
    for (size_t i = 0; i < levels.size(); ++i) {
        const double middle = i + 1 < levels.size() ? (levels[i] + levels[i + 1]) / 2 : levels[i];
        std::vector<std::pair<double, const Side*>> crossings;
        for (const Side& side : sides)
            if (side.spans(middle))
                crossings.emplace_back(side.at(middle).x(), &side);
        std::ranges::sort(crossings);
        decltype(startOfPiece) continued;
        for (size_t n = 0; n + 1 < crossings.size(); n += 2) {
            const std::pair piece{crossings[n].second, crossings[n + 1].second};
            const auto earlier = startOfPiece.extract(piece);
            continued[piece] = earlier ? earlier.mapped() : levels[i];
        }
        for (const auto& [piece, start] : startOfPiece) {
            const std::array corners{piece.first->at(start), piece.second->at(start),
                                     piece.second->at(levels[i]), piece.first->at(levels[i])};
            addQuad(mesh, {raised(corners[0], height), raised(corners[1], height), raised(corners[2], height),
                           raised(corners[3], height)});
            addQuad(mesh, {raised(corners[3], 0), raised(corners[2], 0), raised(corners[1], 0),
                           raised(corners[0], 0)});
        }
        startOfPiece = std::move(continued);
    }
}

bool isSolidAt(const std::vector<Side>& sides, const Vec2& point) {
    const auto isAhead = [&](const Side& side) {
        return side.spans(point.y()) && side.at(point.y()).x() > point.x();
    };
    return std::ranges::count_if(sides, isAhead) % 2 == 1;
}

} // namespace

TriangleMesh extrude(const PolylineShape& shape) {
    std::vector<Side> sides;
    for (const std::vector<Vec2>& outline : shape.outlines)
        std::ranges::copy(sidesOf(outline), std::back_inserter(sides));
    TriangleMesh mesh;
    addCaps(mesh, sides, shape.height);
    for (auto [from, to] : sides) {
        const Vec2 left(from.y() - to.y(), to.x() - from.x());
        if (!isSolidAt(sides, (from + to) / 2 + 1e-6 * left))
            std::swap(from, to);
        addQuad(mesh, {raised(from, 0), raised(to, 0), raised(to, shape.height), raised(from, shape.height)});
    }
    return mesh;
}

} // namespace rigsight
