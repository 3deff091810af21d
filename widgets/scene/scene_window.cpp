#include "widgets/scene/scene_window.h"

#include "core/render/scene.h"
#include "core/render/srgb.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "widgets/scene/drawing_kit.h"
#include "widgets/scene/scene_bodies.h"
#include "widgets/scene/scene_marks.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QMouseEvent>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QViewport>

namespace rigsight {
namespace {

template <typename Test>
Bounds boundsWhere(const Scene& scene, Test wanted) {
    Bounds bounds;
    for (const Instance& instance : scene.instances())
        if (wanted(instance))
            bounds.extend(transformed(instance.worldFromShape, instance.bounds()));
    return bounds;
}

bool isInside(const World& world, int model, const std::string& id) {
    while (model != none && world.models[model].id != id)
        model = world.models[model].parent;
    return model != none;
}

Pose worldFromSensor(const Sensor& sensor, const Scene& scene) {
    return worldFromSensorOf(sensor, {kindOf(sensor), sensor.settings}, scene.placement());
}

/// The sensor as the scene's world has it, which may lag the document's by a frame. Null when it has no
/// place.
const Sensor* placedSensor(const Scene& scene, const Selection& selection) {
    const Sensor* sensor =
        selection.kind == Selection::Kind::Sensor ? scene.world().findSensor(selection.id) : nullptr;
    return sensor && sensor->link != none ? sensor : nullptr;
}

} // namespace

SceneWindow::SceneWindow(Workspace& workspace)
    : Qt3DWindow(nullptr, Qt3DRender::API::OpenGL),
      workspace_(workspace),
      root_(new Qt3DCore::QEntity),
      marks_(new SceneMarks(root_)) {
    buildFrameGraph();
    setRootEntity(root_);
    renderSettings()->setRenderPolicy(Qt3DRender::QRenderSettings::OnDemand);
    connect(&workspace, &Workspace::opened, this, [this] { framed_ = false; });
    connect(&workspace, &Workspace::sceneReady, this, &SceneWindow::showScene);
    for (const auto signal : {&Workspace::selectionChanged, &Workspace::trialChanged})
        connect(&workspace, signal, this, &SceneWindow::showMarks);
}

/// Clear, then the solid things, then the see-through ones.
void SceneWindow::buildFrameGraph() {
    using namespace Qt3DRender;
    auto* surface = new QRenderSurfaceSelector;
    surface->setSurface(this);
    auto* selector = new QCameraSelector(new QViewport(surface));
    selector->setCamera(camera());
    clear_ = new QClearBuffers(selector);
    clear_->setBuffers(QClearBuffers::ColorDepthBuffer);
    clear_->setClearColor(theme::canvas);
    new QNoDraw(clear_);
    auto* states = new QRenderStateSet(selector);
    auto* culling = new QCullFace;
    culling->setMode(QCullFace::NoCulling); // the shader knows which side of each body shows
    states->addRenderState(culling);
    auto* depth = new QDepthTest;
    depth->setDepthFunction(QDepthTest::LessOrEqual);
    states->addRenderState(depth);
    for (const bool seeThrough : {false, true}) {
        auto* key = new QFilterKey;
        key->setName("seeThrough");
        key->setValue(seeThrough);
        (new QTechniqueFilter(states))->addMatch(key);
    }
    setActiveFrameGraph(surface);
}

void SceneWindow::showScene() {
    const Scene& scene = *workspace_.scene();
    if (!bodies_ || !bodies_->shows(scene)) {
        delete bodies_;
        bodies_ = new SceneBodies(workspace_.scene(), root_);
    }
    const Colour background = scene.world().environment.background.unaryExpr(&srgbFromLinear);
    clear_->setClearColor(QColor::fromRgbF(background[0], background[1], background[2]));
    if (!std::exchange(framed_, true))
        frameOpenedFile();
    showMarks();
}

void SceneWindow::frameOpenedFile() {
    const Scene& scene = *workspace_.scene();
    const World& world = scene.world();
    const Sensor* sensor = placedSensor(scene, workspace_.selection());
    // Floors are left out, or everything on them would be a speck.
    Bounds subject = boundsWhere(scene, [&](const Instance& instance) {
        const int model = world.links[instance.link].model;
        const Vec3 size = transformed(instance.worldFromShape, instance.bounds()).sizes();
        const bool floor = size.x() > 5 && size.y() > 5 && size.z() < 0.5;
        return !world.models[model].onStage && !floor;
    });
    if (sensor)
        subject.extend(worldFromSensor(*sensor, scene).translation());
    if (subject.isEmpty())
        subject = {Vec3(-1, -1, 0), Vec3(1, 1, 1)};
    markSize_ = std::clamp(subject.diagonal().norm() * (world.declared ? 0.15 : 0.55), 0.25, 4.0);

    orbit_ = {.heading = 0.9, .pitch = world.declared ? 0.5 : 0.3};
    if (sensor) { // from the side and a little ahead, so that both the robot's face and its frustum show
        const Pose pose = worldFromSensor(*sensor, scene);
        subject.extend(pose * Vec3(markSize_, 0, 0));
        orbit_.heading = xyzRpyOf(pose)[5] + (world.declared ? 0.6 : 1.95);
    }
    orbit_.frame(subject);
    applyOrbit();
}

Bounds SceneWindow::boundsOf(const Selection& selection) const {
    const Scene& scene = *workspace_.scene();
    const World& world = scene.world();
    return boundsWhere(scene, [&](const Instance& instance) {
        const Link& link = world.links[instance.link];
        return (selection.kind == Selection::Kind::Link && link.id == selection.id) ||
               (selection.kind == Selection::Kind::Model && isInside(world, link.model, selection.id));
    });
}

void SceneWindow::showMarks() {
    if (!workspace_.scene())
        return;
    const Scene& scene = *workspace_.scene();
    const Sensor* selected = placedSensor(scene, workspace_.selection());
    marks_->clear();
    for (const Sensor& written : scene.world().sensors) {
        if (written.link == none)
            continue;
        const Sensor sensor = workspace_.shownSensor(written);
        const bool chosen = &written == selected;
        for (int repeat = 0; repeat < sensor.repeats && hasLens(kindOf(sensor)); ++repeat) {
            const View view = viewOf(sensor, {kindOf(sensor), sensor.settings, repeat}, scene.placement());
            marks_->addFrustum(view, std::min<double>(view.far, markSize_ * (chosen ? 1 : 0.45)),
                               chosen ? theme::accent : QColor(40, 200, 255), chosen);
        }
        if (chosen)
            marks_->addAxes(worldFromSensor(sensor, scene), markSize_ * 0.2);
    }
    marks_->addBox(boundsOf(workspace_.selection()), theme::accent);
}

void SceneWindow::frameSelection() {
    if (!workspace_.scene())
        return;
    Bounds bounds = boundsOf(workspace_.selection());
    if (const Sensor* sensor = placedSensor(*workspace_.scene(), workspace_.selection())) {
        const Vec3 position = worldFromSensor(*sensor, *workspace_.scene()).translation();
        bounds = {position - Vec3::Constant(markSize_ / 2), position + Vec3::Constant(markSize_ / 2)};
    }
    if (bounds.isEmpty())
        return frameOpenedFile();
    orbit_.frame(bounds);
    applyOrbit();
}

void SceneWindow::applyOrbit() {
    const auto distance = static_cast<float>(orbit_.distance);
    camera()->lens()->setPerspectiveProjection(
        Orbit::verticalFov / degree, static_cast<float>(width()) / static_cast<float>(std::max(1, height())),
        distance / 20, distance * 50 + 300);
    camera()->setUpVector({0, 0, 1});
    camera()->setPosition(vectorOf(orbit_.worldFromEye().translation()));
    camera()->setViewCenter(vectorOf(orbit_.target));
}

void SceneWindow::selectAt(const QPointF& position) {
    if (!workspace_.scene())
        return;
    const Scene& scene = *workspace_.scene();
    const Vec2 fromCentre = Vec2(position.x() - width() / 2.0, position.y() - height() / 2.0) / height();
    RayBatch rays;
    rays.count = 1;
    rays.set(0, orbit_.worldFromEye().translation().cast<float>(),
             orbit_.directionThrough(fromCentre).cast<float>(), camera()->nearPlane(), infinity);
    HitBatch hits;
    scene.caster(View().visibilityMask).intersect(rays, hits);
    if (hits.instance[0] != noInstance)
        workspace_.select(
            {Selection::Kind::Link, scene.world().links[scene.instances()[hits.instance[0]].link].id});
}

void SceneWindow::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = draggedTo_ = event->position();
}

void SceneWindow::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        return;
    const QPointF moved = (event->position() - std::exchange(draggedTo_, event->position())) / height();
    if (event->buttons() == Qt::LeftButton && event->modifiers() == Qt::NoModifier)
        orbit_.turn({moved.x(), moved.y()});
    else
        orbit_.pan({moved.x(), moved.y()});
    applyOrbit();
}

void SceneWindow::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && (event->position() - pressedAt_).manhattanLength() < 4)
        selectAt(event->position());
}

void SceneWindow::mouseDoubleClickEvent(QMouseEvent*) {
    frameSelection();
}

void SceneWindow::wheelEvent(QWheelEvent* event) {
    orbit_.zoom(event->angleDelta().y() / 120.0);
    applyOrbit();
}

void SceneWindow::resizeEvent(QResizeEvent*) {
    applyOrbit();
}

} // namespace rigsight
