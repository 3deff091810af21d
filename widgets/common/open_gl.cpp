#include "widgets/common/open_gl.h"

#include "widgets/common/text.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QWindow>

namespace rigsight {
namespace {

OpenGl probeOpenGl() {
    if (QGuiApplication::platformName() == "offscreen")
        return OpenGl::None; // this platform may provide a context, but has no window to draw in
    QOpenGLContext context;
    context.setFormat(openGlFormat());
    if (!context.create() || context.isOpenGLES() || context.format().version() < openGlFormat().version())
        return OpenGl::None;
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    if (!context.makeCurrent(&surface))
        return OpenGl::None;
    const QByteArray renderer(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    context.doneCurrent();
    return renderer.contains("llvmpipe") || renderer.contains("softpipe") ? OpenGl::Software
                                                                          : OpenGl::Accelerated;
}

} // namespace

OpenGl openGlSupport() {
    static const OpenGl support = probeOpenGl();
    return support;
}

QSurfaceFormat openGlFormat() {
    QSurfaceFormat format;
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    return format;
}

QWidget* newOpenGlPlaceholder(const QString& what) {
    QLabel* reason = wrappedLabel(
        "The " + what + " needs OpenGL 3.2, which this display does not offer. Everything else works.",
        "muted");
    reason->setObjectName(what + " excuse");
    reason->setAlignment(Qt::AlignCenter);
    return reason;
}

QWidget* newContainerFor(QWindow* window) {
    window->setFlag(Qt::WindowDoesNotAcceptFocus);
    QWidget* container = QWidget::createWindowContainer(window);
    container->setFocusPolicy(Qt::NoFocus);
    container->setAcceptDrops(false);
    return container;
}

} // namespace rigsight
