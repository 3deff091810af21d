#include "widgets/panels/scene/scene_window.h"

#include "core/base/threads/priority.h"
#include "core/render/scene.h"
#include "widgets/common/open_gl.h"
#include "widgets/panels/scene/scene_renderer.h"

#include <QCoreApplication>
#include <QOpenGLContext>
#include <QPlatformSurfaceEvent>

namespace rigsight {
namespace {

/// In its first frame, Qt3D asks the UI thread for an offscreen surface. If the renderer is deleted before
/// that request is handled, it reads freed memory. This drops such a request, and deletes itself once the
/// events that were queued before it have passed.
class StaleRequestFilter : public QObject {
public:
    StaleRequestFilter() : QObject(QCoreApplication::instance()) {
        parent()->installEventFilter(this);
        QMetaObject::invokeMethod(this, &QObject::deleteLater, Qt::QueuedConnection);
        QMetaObject::invokeMethod(this, [this] { parent()->removeEventFilter(this); }, Qt::QueuedConnection);
    }

    bool eventFilter(QObject* receiver, QEvent* event) override {
        return event->type() == QEvent::MetaCall &&
               receiver->inherits("Qt3DRender::Render::OffscreenSurfaceHelper");
    }
};

void dropStaleRequest() {
    new StaleRequestFilter;
}

} // namespace

SceneWindow::SceneWindow() {
    qputenv("QT3D_RENDERER", "opengl"); // the shaders are GLSL, which Qt3D's default renderer rejects

    QSurfaceFormat format = openGlFormat();
    format.setSamples(openGlSupport() == OpenGl::Accelerated ? 4 : 0);
    setSurfaceType(OpenGLSurface);
    setFormat(format);
    QSurfaceFormat::setDefaultFormat(format); // Qt3D creates its context from the default format

    const bool threaded = QOpenGLContext::supportsThreadedOpenGL(); // false for a few drivers that crash
    renderer_ = new SceneRenderer(*this, threaded ? renderThread_ : *thread());
    if (!threaded)
        return;
    connect(&renderThread_, &QThread::started, renderer_, &lowerThreadPriority);
    connect(&renderThread_, &QThread::finished, renderer_, &QObject::deleteLater);
    lowerPriorityOfThreadsNamed("llvmpipe-"); // Mesa's, which draw where there is no GPU
    renderThread_.setObjectName("3D view");
    renderThread_.start();
}

SceneWindow::~SceneWindow() {
    renderer_->suspend();
    if (!renderThread_.isRunning())
        delete renderer_;
    renderThread_.quit();
    renderThread_.wait();
    dropStaleRequest();
}

void SceneWindow::display(const std::shared_ptr<const Scene>& scene, const Viewpoint& viewpoint,
                          const Sketch& sketch, const Cutaway& cutaway,
                          const std::vector<ShownCloud>& clouds) {
    renderer_->submit(
        {scene, viewpoint, devicePixelRatio(), sketch.verticesFrom(scene->origin()), cutaway, clouds});
}

bool SceneWindow::isBehind() const {
    return renderer_->isBehind();
}

qint64 SceneWindow::drawMilliseconds() const {
    return renderer_->drawMilliseconds();
}

bool SceneWindow::event(QEvent* event) {
    const auto* surface = dynamic_cast<QPlatformSurfaceEvent*>(event);
    if (event->type() == QEvent::Expose && isExposed())
        renderer_->resume();
    else if (event->type() == QEvent::Expose || event->type() == QEvent::Hide ||
             (surface && surface->surfaceEventType() == QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed))
        renderer_->suspend();
    return QWindow::event(event);
}

} // namespace rigsight
