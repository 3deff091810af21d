#include "core/render/cast_shapes.h"

#include "core/render/raycast/mesh_trees.h"
#include "core/render/scene.h"
#include "core/render/shading/surface.h"

namespace rigsight {
namespace {

/// A part stays a shape of its own if its bounding box has less than this fraction of the whole mesh's area.
/// A beam can then skip it when it is hidden, as furniture is behind a building's walls.
constexpr double leastJoinedArea = 1.0 / 32;

CastShape shapeOf(const Instance& instance, uint32_t number, const Vec3& origin) {
    CastShape shape{number, instance.part ? instance.part->trees.get() : nullptr, instance.primitive,
                    Eigen::Translation3d(-origin) * instance.worldFromShape, instance.material.doubleSided};
    if (instance.hasHoles())
        shape.isHole = [&instance](const BarycentricHit& spot, const Vec3f& position) {
            return alphaAt(instance, spot, position) < instance.material.alphaCutoff;
        };
    return shape;
}

bool areOfOneMesh(const Instance& a, const Instance& b) {
    return a.part && b.part && !a.part.owner_before(b.part) && !b.part.owner_before(a.part) &&
           a.worldFromShape.matrix() == b.worldFromShape.matrix();
}

/// Some casters leave out what can be seen through, and would each need a joined tree of their own.
bool isSolid(const Instance& instance) {
    return instance.material.opacity >= 1 && !instance.isClearGlass() && !instance.hasHoles();
}

double halfAreaOf(const Bounds& bounds) {
    const Vec3 size = bounds.sizes();
    return size.dot(Vec3(size.y(), size.z(), size.x()));
}

void addMesh(std::span<const Instance> instances, std::span<const uint32_t> parts, const Vec3& origin,
             std::vector<CastShape>& shapes) {
    Bounds whole;
    for (const uint32_t number : parts)
        if (isSolid(instances[number]))
            whole.extend(instances[number].part->bounds);
    std::vector<uint32_t> joined;
    std::vector<const MeshTrees*> trees;
    for (const uint32_t number : parts) {
        const Instance& instance = instances[number];
        if (isSolid(instance) && halfAreaOf(instance.part->bounds) >= leastJoinedArea * halfAreaOf(whole) &&
            (joined.empty() || instance.material.doubleSided == instances[joined[0]].material.doubleSided)) {
            joined.push_back(number);
            trees.push_back(instance.part->trees.get());
        } else {
            shapes.push_back(shapeOf(instance, number, origin));
        }
    }
    if (joined.empty())
        return;
    CastShape& shape = shapes.emplace_back(shapeOf(instances[joined[0]], joined[0], origin));
    if (joined.size() > 1) {
        shape.trees = &MeshTrees::joined(trees);
        shape.joinedInstances = std::move(joined);
    }
}

} // namespace

std::vector<CastShape> castShapesOf(std::span<const Instance> instances, std::span<const uint32_t> chosen,
                                    const Vec3& origin) {
    std::vector<CastShape> shapes;
    shapes.reserve(chosen.size());
    for (size_t begin = 0, end = 1; begin < chosen.size(); begin = end++) {
        while (end < chosen.size() && areOfOneMesh(instances[chosen[begin]], instances[chosen[end]]))
            ++end;
        if (end - begin > 1)
            addMesh(instances, chosen.subspan(begin, end - begin), origin, shapes);
        else
            shapes.push_back(shapeOf(instances[chosen[begin]], chosen[begin], origin));
    }
    return shapes;
}

} // namespace rigsight
