#pragma once

#include "core/base/geometry.h"

#include <Qt3DCore/QEntity>

namespace Qt3DRender {
class QEffect;
}

namespace rigsight {

struct View;

/// Lines and tinted faces drawn over the bodies: frusta, axes and the selection's box.
class SceneMarks : public Qt3DCore::QEntity {
public:
    explicit SceneMarks(Qt3DCore::QNode* parent);

    void clear();
    /// Follows the edge of the image through the lens, out to a depth of `reach` metres.
    void addFrustum(const View& view, double reach, const QColor& colour, bool tinted);
    void addAxes(const Pose& worldFromFrame, double length);
    void addBox(const Bounds& bounds, const QColor& colour);

private:
    /// `points` are the ends of lines, or the corners of triangles.
    void add(const std::vector<Vec3>& points, bool lines, const QColor& colour);

    Qt3DRender::QEffect* effect_;
    std::vector<Qt3DCore::QEntity*> marks_;
};

} // namespace rigsight
