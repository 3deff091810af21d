#pragma once

#include "tests/widgets/window_fixture.h"
#include "widgets/panels/scene/scene_panel.h"
#include "widgets/panels/scene/scene_tools.h"
#include "widgets/panels/scene/scene_view.h"
#include "widgets/panels/scene/scene_window.h"

namespace rigsight {

class WindowScene : public Window {
protected:
    ScenePanel& panel() { return dynamic_cast<ScenePanel&>(find<QWidget>("scene")); }
    QWindow* surface() { return panel().view()->window(); }
    bool isDrawing() { return dynamic_cast<SceneWindow&>(*surface()).isBehind(); }
    QPoint placeOfPoint(const Vec3& point) {
        const Vec2 place = panel().view()->viewpoint().project(point).value_or(Vec2::Zero());
        return QPointF(place.x(), place.y()).toPoint();
    }
    /// Once the scene has been drawn as it now is.
    void settleScene() {
        settle();
        QTest::qWait(250);
        ASSERT_TRUE(eventually([&] { return !isDrawing(); }));
    }
    void useTool(Qt::Key key) {
        activate();
        panel().setFocus();
        press(key);
    }
    /// Drags the ring about that axis through so many of its 48 parts, from a place where no other crosses
    /// it.
    void dragRing(int axis, int parts) {
        const Gizmo gizmo = panel().tools()->gizmo().value();
        const std::vector<Vec3> ring = gizmo.outlineOf({axis});
        int from = 5;
        while (gizmo.handleAt(gizmo.viewpoint.project(ring.at(from)).value()) != Gizmo::Handle{axis})
            ++from;
        drag(surface(), placeOfPoint(ring[from]), placeOfPoint(ring[(from + parts) % 48]));
    }
};

} // namespace rigsight
