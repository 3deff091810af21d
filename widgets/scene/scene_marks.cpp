#include "widgets/scene/scene_marks.h"

#include "core/render/view.h"
#include "widgets/scene/drawing_kit.h"

#include <QColor>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace rigsight {

SceneMarks::SceneMarks(Qt3DCore::QNode* parent) : QEntity(parent), effect_(newEffect("mark", true, this)) {}

void SceneMarks::clear() {
    qDeleteAll(marks_);
    marks_.clear();
}

void SceneMarks::add(const std::vector<Vec3>& points, bool lines, const QColor& colour) {
    if (points.empty())
        return;
    TriangleMesh mesh;
    for (const Vec3& point : points)
        mesh.positions.emplace_back(point.cast<float>());
    auto* mark = marks_.emplace_back(new Qt3DCore::QEntity);
    Qt3DRender::QGeometryRenderer* shape = newTriangles(mesh, mark);
    if (lines)
        shape->setPrimitiveType(Qt3DRender::QGeometryRenderer::Lines);
    auto* material = new Qt3DRender::QMaterial(mark);
    material->setEffect(effect_);
    material->addParameter(new Qt3DRender::QParameter("colour", colour));
    mark->addComponent(shape);
    mark->addComponent(material);
    mark->setParent(this);
}

void SceneMarks::addFrustum(const View& view, double reach, const QColor& colour, bool tinted) {
    constexpr int stepsPerSide = 8;
    const Vec2 size(view.lens->width(), view.lens->height());
    const std::array<Vec2, 5> corners{Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1), Vec2(0, 0)};
    const Vec3 apex = view.worldFromOptical.translation();
    const auto rimAt = [&](int side, int step, double depth) -> Vec3 {
        const Vec2 fraction = corners[side] + (corners[side + 1] - corners[side]) * step / stepsPerSide;
        const auto ray = view.lens->rayThrough(fraction.cwiseProduct(size) - Vec2::Constant(0.5));
        // A very wide lens is cut to a sphere, or its corners would run off to the horizon.
        return ray ? view.worldFromOptical * Vec3(*ray * std::min(depth, 1.6 * reach / ray->norm())) : apex;
    };
    std::vector<Vec3> lines;
    std::vector<Vec3> faces;
    for (int side = 0; side < 4; ++side) {
        lines.insert(lines.end(), {apex, rimAt(side, 0, reach)});
        for (int step = 0; step < stepsPerSide; ++step) {
            lines.insert(lines.end(), {rimAt(side, step, reach), rimAt(side, step + 1, reach)});
            if (!tinted)
                continue;
            faces.insert(faces.end(), {apex, rimAt(side, step, reach), rimAt(side, step + 1, reach)});
            lines.insert(lines.end(), {rimAt(side, step, view.near), rimAt(side, step + 1, view.near)});
        }
    }
    QColor tint = colour;
    tint.setAlphaF(0.13F);
    add(faces, false, tint);
    add(lines, true, colour);
}

void SceneMarks::addAxes(const Pose& worldFromFrame, double length) {
    const std::array<QColor, 3> colours{QColor(255, 70, 70), QColor(70, 220, 90), QColor(70, 140, 255)};
    for (int axis = 0; axis < 3; ++axis)
        add({worldFromFrame.translation(), worldFromFrame * Vec3(Vec3::Unit(axis) * length)}, true,
            colours[axis]);
}

void SceneMarks::addBox(const Bounds& bounds, const QColor& colour) {
    std::vector<Vec3> lines;
    for (unsigned from = 0; from < 8 && !bounds.isEmpty(); ++from)
        for (const unsigned axisBit : {1U, 2U, 4U})
            if ((from & axisBit) == 0)
                for (const unsigned corner : {from, from | axisBit})
                    lines.push_back(bounds.corner(static_cast<Bounds::CornerType>(corner)));
    add(lines, true, colour);
}

} // namespace rigsight
