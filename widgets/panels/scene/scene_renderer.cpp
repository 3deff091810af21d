#include "widgets/panels/scene/scene_renderer.h"

#include "core/base/units.h"
#include "core/render/assets/srgb.h"
#include "core/render/scene.h"
#include "widgets/common/theme.h"
#include "widgets/panels/scene/drawing_kit.h"
#include "widgets/panels/scene/scene_bodies.h"

#include <QElapsedTimer>
#include <QWindow>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QViewport>
#include <ranges>

namespace rigsight {
namespace {

constexpr int stepsInRedraw = 6; // idle steps draw nothing

} // namespace

struct SceneRenderer::Engine {
    Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
    /// Owns the root until the aspect engine takes it. The engine must be the last owner, or the entities
    /// would outlive its scene.
    Qt3DCore::QEntityPtr rootOwner{root};
    Qt3DRender::QCamera* camera = new Qt3DRender::QCamera(root);
    Qt3DRender::QRenderSurfaceSelector* surface = nullptr;
    Qt3DRender::QClearBuffers* clear = nullptr;
    Qt3DRender::QGeometryRenderer* marks = newSketchTriangles(root);
    Qt3DRender::QParameter* viewSize = new Qt3DRender::QParameter("viewSize", QVector2D(1, 1));
    Qt3DRender::QParameter* eye = new Qt3DRender::QParameter("eye", QVector4D());
    Qt3DRender::QParameter* section = new Qt3DRender::QParameter("section", QVector4D());
    Qt3DRender::QParameter* pointsCeiling = new Qt3DRender::QParameter("ceiling", 0.0F);
    Qt3DRender::QEffect* pointsEffect = newEffect("points", Layer::SeeThrough, root);
    std::vector<std::pair<ShownCloud, Qt3DCore::QEntity*>> clouds;
    SceneBodies* bodies = nullptr;
    Viewpoint viewpoint;
    /// The scene's origin in the world. All drawn coordinates are relative to it.
    Vec3 origin = Vec3::Zero();
    std::vector<Sketch::Vertex> marksShown;
    std::unique_ptr<Qt3DCore::QAspectEngine> aspects; ///< Null until the window is first exposed.
};

SceneRenderer::SceneRenderer(QWindow& window, QThread& thread) : engine_(std::make_unique<Engine>()) {
    steps_.setSingleShot(true);
    steps_.callOnTimeout(this, &SceneRenderer::step);
    buildFrameGraph(window);
    engine_->pointsEffect->addParameter(engine_->pointsCeiling);
    auto* material = new Qt3DRender::QMaterial;
    material->setEffect(newEffect("mark", Layer::Marks, material));
    material->addParameter(engine_->viewSize);
    auto* marks = new Qt3DCore::QEntity(engine_->root);
    marks->addComponent(engine_->marks);
    marks->addComponent(material);
    fillWithSketch(*engine_->marks, {});
    engine_->root->moveToThread(&thread);
    moveToThread(&thread);
}

SceneRenderer::~SceneRenderer() = default;

void SceneRenderer::buildFrameGraph(QWindow& window) {
    using namespace Qt3DRender;
    QRenderSurfaceSelector* surface = engine_->surface = new QRenderSurfaceSelector;
    surface->setSurface(&window);
    // Qt3D would follow the window by changing its nodes on the UI thread. Each frame brings the size
    // instead.
    // The window is still being constructed, so these signals have no other receivers.
    disconnect(&window, &QWindow::widthChanged, nullptr, nullptr);
    disconnect(&window, &QWindow::heightChanged, nullptr, nullptr);
    disconnect(&window, &QWindow::screenChanged, nullptr, nullptr);
    auto* selector = new QCameraSelector(new QViewport(surface));
    selector->setCamera(engine_->camera);
    engine_->clear = new QClearBuffers(selector);
    engine_->clear->setBuffers(QClearBuffers::ColorDepthBuffer);
    engine_->clear->setClearColor(theme::colours().canvas);
    new QNoDraw(engine_->clear);
    auto* states = new QRenderStateSet(selector);
    auto* culling = new QCullFace;
    culling->setMode(QCullFace::NoCulling); // an effect or its shader culls instead
    states->addRenderState(culling);
    auto* depth = new QDepthTest;
    depth->setDepthFunction(QDepthTest::LessOrEqual);
    states->addRenderState(depth);
    for (const Layer layer : {Layer::Solid, Layer::SeeThrough, Layer::Marks}) {
        auto* key = new QFilterKey;
        key->setName("layer");
        key->setValue(static_cast<int>(layer));
        auto* filter = new QTechniqueFilter(states);
        filter->addMatch(key);
        filter->addParameter(engine_->eye);
        filter->addParameter(engine_->section);
    }
    auto* settings = new QRenderSettings;
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    settings->setActiveFrameGraph(surface);
    engine_->root->addComponent(settings);
}

void SceneRenderer::showClouds(const std::vector<ShownCloud>& clouds) {
    using Qt3DRender::QParameter;
    auto old = std::exchange(engine_->clouds, {});
    for (const ShownCloud& cloud : clouds) {
        const auto same = std::ranges::find_if(old, [&](const auto& entry) { return entry.first == cloud; });
        auto* entity = same == old.end() ? new Qt3DCore::QEntity : std::exchange(same->second, nullptr);
        engine_->clouds.emplace_back(cloud, entity);
        if (same != old.end())
            continue;
        auto* material = new Qt3DRender::QMaterial;
        material->setEffect(engine_->pointsEffect);
        material->addParameter(new QParameter(
            "worldFromCloud", matrixOf(Eigen::Translation3d(-engine_->origin) * cloud.worldFromCloud)));
        material->addParameter(new QParameter(
            "tint", QVector3D(cloud.colour.redF(), cloud.colour.greenF(), cloud.colour.blueF())));
        entity->addComponent(newPoints(*cloud.points, entity));
        entity->addComponent(material);
        entity->setParent(engine_->root);
    }
    for (const auto& entry : old)
        delete entry.second;
}

void SceneRenderer::aimCamera(const Scene& scene, const Viewpoint& viewpoint) {
    Engine& engine = *engine_;
    engine.viewpoint = viewpoint;
    const auto aspect = static_cast<float>(viewpoint.size.x() / viewpoint.size.y());
    const auto near = static_cast<float>(viewpoint.near);
    const auto far = static_cast<float>(viewpoint.far);
    if (const auto half = static_cast<float>(viewpoint.orthographicHeight / 2); half > 0) {
        engine.camera->lens()->setOrthographicProjection(-half * aspect, half * aspect, -half, half, near,
                                                         far);
        engine.eye->setValue(QVector4D(vectorOf(viewpoint.worldFromEye.linear().col(0)) * -20 * near, 0));
    } else {
        engine.camera->lens()->setPerspectiveProjection(static_cast<float>(viewpoint.verticalFov / degree),
                                                        aspect, near, far);
        engine.eye->setValue(QVector4D(vectorOf(scene.inScene(viewpoint.eye())), 1));
    }
    engine.camera->setUpVector(vectorOf(viewpoint.worldFromEye.linear().col(2)));
    engine.camera->setPosition(vectorOf(scene.inScene(viewpoint.eye())));
    engine.camera->setViewCenter(
        vectorOf(scene.inScene(viewpoint.worldFromEye * Vec3(viewpoint.near * 20, 0, 0))));
    const QSizeF size(viewpoint.size.x(), viewpoint.size.y());
    engine.viewSize->setValue(QVector2D(QPointF(size.width(), size.height())));
    engine.surface->setExternalRenderTargetSize(size.toSize());
}

bool SceneRenderer::adopt(const SceneFrame& frame) {
    const auto& [scene, viewpoint, pixelRatio, marks, cutaway, clouds] = frame;
    Engine& engine = *engine_;
    const Colour sky = scene->world().environment.background.unaryExpr(&srgbFromLinear);
    const QColor background = QColor::fromRgbF(sky[0], sky[1], sky[2]);
    bool changed = background != engine.clear->clearColor();
    engine.clear->setClearColor(background);
    if (engine.bodies && engine.bodies->canFollow(*scene)) {
        changed |= engine.bodies->follow(scene);
    } else {
        delete engine.bodies;
        engine.bodies = new SceneBodies(scene, engine.root);
        changed = hasNewBodies_ = true;
    }
    const bool shifted = std::exchange(engine.origin, scene->origin()) != scene->origin();
    if (marks != engine.marksShown) {
        engine.marksShown = marks;
        fillWithSketch(*engine.marks, engine.marksShown);
        changed = true;
    }
    changed |= engine.bodies->cutAbove(cutaway.ceilings());
    const QVector4D section(vectorOf(cutaway.section()),
                            static_cast<float>(cutaway.section().dot(engine.origin.homogeneous())));
    changed |= section != engine.section->value().value<QVector4D>();
    engine.section->setValue(section);
    engine.bodies->showInsides(!section.isNull());
    engine.pointsCeiling->setValue(
        static_cast<float>(std::min(cutaway.buildingCeiling() - engine.origin.z(), 1e9)));
    if (shifted)
        showClouds({});
    if (!std::ranges::equal(clouds, engine.clouds | std::views::keys)) {
        showClouds(clouds);
        changed = true;
    }
    if (viewpoint != engine.viewpoint || shifted) {
        aimCamera(*scene, viewpoint);
        changed = true;
    }
    changed |= engine.surface->surfacePixelRatio() != static_cast<float>(pixelRatio);
    engine.surface->setSurfacePixelRatio(static_cast<float>(pixelRatio));
    return changed;
}

void SceneRenderer::submit(SceneFrame frame) {
    if (waiting_.exchange(std::make_shared<const SceneFrame>(std::move(frame))))
        return;
    ++unfinished_;
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (adopt(*waiting_.exchange(nullptr)))
                redraw();
            --unfinished_;
        },
        Qt::QueuedConnection);
}

void SceneRenderer::resume() {
    suspended_ = false;
    QMetaObject::invokeMethod(
        this,
        [this] {
            // Qt3D redraws only after a change, so this makes one that has no visible effect.
            engine_->clear->setClearStencilValue((engine_->clear->clearStencilValue() + 1) % 256);
            stepsLeft_ = stepsInRedraw;
            steps_.start(0); // a burst of expose events draws once
        },
        Qt::QueuedConnection);
}

void SceneRenderer::suspend() {
    suspended_ = true;
    const std::scoped_lock wait(surfaceInUse_);
}

void SceneRenderer::redraw() {
    stepsLeft_ = stepsInRedraw;
    step();
}

void SceneRenderer::step() {
    const std::scoped_lock lock(surfaceInUse_);
    if (suspended_)
        return;
    QElapsedTimer clock;
    clock.start();
    if (!engine_->aspects) {
        engine_->aspects = std::make_unique<Qt3DCore::QAspectEngine>();
        engine_->aspects->setRunMode(Qt3DCore::QAspectEngine::Manual);
        engine_->aspects->registerAspect(new Qt3DCore::QCoreAspect);
        engine_->aspects->registerAspect(new Qt3DRender::QRenderAspect);
        engine_->aspects->setRootEntity(std::exchange(engine_->rootOwner, {}));
    }
    engine_->aspects->processFrame();
    if (clock.elapsed() > 5) // a quicker step drew nothing
        drawMilliseconds_ = clock.elapsed();
    // After a buffer changes, Qt3D draws the same picture again. That waits for a pause, so that it does not
    // hold up the next step of a drag.
    if (--stepsLeft_ > 0)
        steps_.start(hasNewBodies_ ? 10 : 150);
    else
        hasNewBodies_ = false;
}

} // namespace rigsight
